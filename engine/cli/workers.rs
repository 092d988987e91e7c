//! What long commands share: threads, a progress bar and Ctrl-C.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::{Failure, Outcome, STACK_BYTES};

#[derive(Clone, Copy, Debug, clap::Args)]
pub struct Jobs {
    /// How many threads to use; results do not depend on it [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
}

impl Jobs {
    /// Does `work` in a pool of threads, on which anything in `lab` then runs.
    pub fn install<T: Send>(self, work: impl FnOnce() -> T + Send) -> Outcome<T> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.jobs.map_or(0, usize::from));
        match pool.stack_size(STACK_BYTES).build() {
            Ok(pool) => Ok(pool.install(work)),
            Err(error) => Err(Failure::Message(format!("cannot start the threads: {error}; try fewer --jobs"))),
        }
    }
}

/// A bar on stderr, which is drawn only if that is a terminal and is wiped when dropped.
pub fn progress(total: u64, done: u64, unit: &'static str) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {human_pos} of {human_len} {msg}, {eta} left");
    let bar = ProgressBar::new(total).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
    bar.with_message(unit).with_position(done).with_finish(ProgressFinish::AndClear)
}

/// A flag that Ctrl-C or a polite kill sets. The process ends at a second Ctrl-C, or if it is slow to heed the flag.
pub fn stop_flag() -> Outcome<Arc<AtomicBool>> {
    const GRACE: Duration = Duration::from_secs(5);
    let cannot = |error: &dyn std::fmt::Display| Failure::Message(format!("cannot listen for Ctrl-C: {error}"));
    let quit = || std::process::exit(Failure::INTERRUPTED.into());
    let stop = Arc::new(AtomicBool::new(false));
    let [pressed, watched] = [stop.clone(), stop.clone()];
    let on_press = move || {
        if pressed.swap(true, Ordering::Relaxed) {
            quit();
        }
    };
    ctrlc::set_handler(on_press).map_err(|error| cannot(&error))?;
    // `ctrlc` can hear this one too, but only together with hang-ups, which would undo `nohup`.
    #[cfg(unix)]
    signal_hook::flag::register(signal_hook::consts::SIGTERM, stop.clone()).map_err(|error| cannot(&error))?;
    let watch = move || {
        while !watched.load(Ordering::Relaxed) {
            std::thread::sleep(GRACE / 20);
        }
        std::thread::sleep(GRACE);
        quit();
    };
    std::thread::Builder::new().spawn(watch).map_err(|error| cannot(&error))?;
    Ok(stop)
}
