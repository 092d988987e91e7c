// Something that a page waits for: whether it is under way, what came of it, or why it failed.

import { useEffect, useRef, useState } from "preact/hooks";
import { explain } from "../shared/api";
import { isStop } from "./engine";

export function useTask<Result, Args extends unknown[] = []>(work: (...args: Args) => Promise<Result>) {
  const [state, setState] = useState<{ isRunning: boolean; result?: Result; failure?: string; wasStopped?: boolean }>({
    isRunning: false,
  });
  const runs = useRef({ started: 0, isRunning: false }).current;
  /** Only the newest run is shown. */
  const restart = (...args: Args) => {
    const run = ++runs.started;
    runs.isRunning = true;
    setState(({ result }) => ({ isRunning: true, result }));
    const end = (outcome: object) =>
      run === runs.started && ((runs.isRunning = false), setState({ isRunning: false, ...outcome }));
    work(...args).then(
      (result) => end({ result }),
      (error) => end({ failure: explain(error), wasStopped: isStop(error) }),
    );
  };
  /** A double click starts it once. */
  const start = (...args: Args) => void (runs.isRunning || restart(...args));
  return { ...state, start, restart };
}

/** A task that runs at once, and again whenever one of `inputs` changes. */
export function useLoad<Result>(work: () => Promise<Result>, inputs: unknown[]) {
  const task = useTask(work);
  useEffect(() => task.restart(), inputs);
  return task;
}
