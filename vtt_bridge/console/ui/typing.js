// A box whose text the bridge is asked about, whenever the typing pauses.

const PAUSE_MS = 250;

/**
 * Only the answer to the latest text is shown, in whatever order the answers come.
 * @template Answer
 * @param {HTMLInputElement | HTMLTextAreaElement} box
 * @param {object} steps
 * @param {(text: string) => Promise<Answer>} steps.ask
 * @param {(answer: Answer) => void} steps.show
 * @param {(error: Error) => void} steps.refuse
 * @param {() => void} [steps.outdate] What is shown no longer fits the text.
 * @returns {() => Promise<void>} Asks at once.
 */
export function asYouType(box, { ask, show, refuse, outdate }) {
  let latest = 0;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let pause;

  function forget() {
    clearTimeout(pause);
    outdate?.();
    return ++latest;
  }

  function now() {
    const mine = forget();
    return ask(box.value.trim()).then(
      (answer) => void (mine === latest && show(answer)),
      (error) => void (mine === latest && refuse(error)),
    );
  }

  box.addEventListener("input", (event) => {
    forget();
    pause = setTimeout(now, isPaste(event) ? 0 : PAUSE_MS);
  });
  return now;
}

/** @param {Event} event */
export function isPaste(event) {
  return event instanceof InputEvent && event.inputType === "insertFromPaste";
}
