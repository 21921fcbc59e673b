mod extremes;
mod files;
