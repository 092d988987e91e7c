//! Shares work among threads, where there are any.

/// What `work` makes of each item, in their order. A thread takes at most `run` items at a time.
#[cfg(feature = "threads")]
pub fn spread<I: Send, T: Send>(items: Vec<I>, run: usize, work: impl Fn(I) -> T + Send + Sync) -> Vec<T> {
    use rayon::prelude::*;
    items.into_par_iter().with_max_len(run).map(work).collect()
}

#[cfg(not(feature = "threads"))]
pub fn spread<I, T>(items: Vec<I>, _run: usize, work: impl Fn(I) -> T) -> Vec<T> {
    items.into_iter().map(work).collect()
}

pub fn threads() -> usize {
    #[cfg(feature = "threads")]
    return rayon::current_num_threads();
    #[cfg(not(feature = "threads"))]
    1
}
