mod editions;
mod extremes;
mod files;
mod mistakes;
