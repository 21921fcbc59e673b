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
    pub fn each<T: Send>(&self, jobs: impl Iterator<Item = T>, work: impl Fn(T) + Send + Sync) {
        #[cfg(feature = "threads")]
        if let Some(pool) = &self.pool {
            return share_out(pool, jobs.collect(), work);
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

/// Each thread begins with the same stretch of the jobs in every pass, so that it finds their data in its own
/// cache. When it has done those it takes from the ends of the others' stretches.
#[cfg(feature = "threads")]
#[expect(clippy::disallowed_types, reason = "the locks only hand out jobs, whose order cannot matter")]
fn share_out<T: Send>(pool: &rayon::ThreadPool, mut jobs: Vec<T>, work: impl Fn(T) + Send + Sync) {
    let (threads, count) = (pool.current_num_threads(), jobs.len());
    if count < 2 {
        return jobs.into_iter().for_each(work);
    }
    let stretch = |thread| std::sync::Mutex::new(jobs.split_off(count * thread / threads).into_iter());
    let stretches: Vec<_> = (0..threads).rev().map(stretch).collect();
    let take_part = || {
        let own = pool.current_thread_index().unwrap_or(0);
        let from_others =
            || (1..threads).find_map(|nth| stretches[(own + nth) % threads].lock().ok()?.next_back());
        let from_own = || stretches[own].lock().ok()?.next();
        std::iter::from_fn(|| from_own().or_else(from_others)).for_each(&work);
    };
    pool.scope(|scope| {
        (1..threads.min(count)).for_each(|_| scope.spawn(|_| take_part()));
        take_part();
    });
}
