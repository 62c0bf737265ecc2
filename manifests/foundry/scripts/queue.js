// Every read and write of a sheet is a job in this one queue, so none sees another half done.

import { say } from "./words.js";

let last = Promise.resolve();

/** @param {() => unknown} job A fault costs only this job, and the GM is told. */
export function enqueue(job) {
  last = last.then(job).then(
    () => {},
    (error) => {
      if (error.code === "closed") return; // what was cut off is picked up on reconnecting
      ui.notifications.error(say("Notice.Fault", { error: error.message }));
      console.error(error);
    },
  );
  return last;
}
