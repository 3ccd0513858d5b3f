/** Runs tasks one after another, so that each sees what the last one left. */
export class Queue {
  #tail = Promise.resolve();
  #length = 0;

  /** `element`, if given, is marked busy while there is work. */
  constructor(onError, element) {
    this.element = element;
    this.onError = onError;
  }

  /** The promise is fulfilled even if the task fails, since `onError` has then had the error. */
  add(task) {
    this.#count(1);
    this.#tail = this.#tail
      .then(task)
      .catch(this.onError)
      .finally(() => this.#count(-1));
    return this.#tail;
  }

  #count(change) {
    this.#length += change;
    this.element?.setAttribute("aria-busy", this.#length > 0);
  }
}
