//! Shares work out among threads. No job reads what another writes, so their order cannot matter.

/// Each world has a pool of its own, because rayon's global one hangs in a forked process.
#[derive(Clone, Debug, Default)]
pub(crate) struct Workers {
    #[cfg(feature = "threads")]
    /// A pool passes a panic on and goes on working, so a world stays safe to unwind past.
    pool: Option<std::sync::Arc<std::panic::AssertUnwindSafe<rayon::ThreadPool>>>,
}

impl Workers {
    /// The calling thread alone.
    pub const ONE: Self = Self {
        #[cfg(feature = "threads")]
        pool: None,
    };

    #[cfg(feature = "threads")]
    pub fn new(threads: usize) -> std::io::Result<Self> {
        let build = || {
            rayon::ThreadPoolBuilder::new()
                .num_threads(threads)
                .build()
                .map(|pool| std::panic::AssertUnwindSafe(pool).into())
        };
        Ok(Self { pool: (threads > 1).then(build).transpose().map_err(std::io::Error::other)? })
    }

    #[cfg(all(test, feature = "threads"))]
    pub fn count(&self) -> usize {
        self.pool.as_ref().map_or(1, |pool| pool.current_num_threads())
    }

    /// Runs a whole tick on one of the threads, which saves a hand-over for each [`Self::each`] in it.
    pub fn host(&self, tick: impl FnOnce() + Send) {
        #[cfg(feature = "threads")]
        if let Some(pool) = &self.pool {
            return pool.install(tick);
        }
        tick();
    }

    #[inline]
    pub fn each<T: Send>(&self, jobs: impl Iterator<Item = T> + Send, work: impl Fn(T) + Send + Sync) {
        #[cfg(feature = "threads")]
        if let Some(pool) = &self.pool {
            use rayon::iter::{ParallelBridge, ParallelIterator};
            return pool.install(|| jobs.par_bridge().for_each(work));
        }
        jobs.for_each(work);
    }

    pub fn both(&self, first: impl FnOnce() + Send, second: impl FnOnce() + Send) {
        #[cfg(feature = "threads")]
        if let Some(pool) = &self.pool {
            pool.join(first, second);
            return;
        }
        first();
        second();
    }
}
