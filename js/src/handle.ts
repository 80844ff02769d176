import { GramsiftError } from "./errors.js";
import { Instance, type Reply } from "./instance.js";

/** The instance that all models share, while it is between calls. */
let idle: Instance | undefined;
let lastNumber = 0;

/** Runs some work, and keeps the instance for the next only if it is alive and not swollen. */
function withInstance(work: (instance: Instance) => Reply): unknown {
  let instance = idle;
  idle = undefined;
  let reply: Reply;
  try {
    instance ??= new Instance();
    reply = work(instance);
  } catch (cause) {
    const reason = instance?.lastWords ?? (cause instanceof Error ? cause.message : String(cause));
    throw new GramsiftError("failed", `the engine stopped, and the next call starts it again: ${reason}`, { cause });
  }
  idle = instance.isSwollen ? undefined : instance;
  if (reply.error) {
    throw new GramsiftError(reply.error.code, reply.error.message, { option: reply.error.option });
  }
  return reply.value;
}

function close(number: number): void {
  if (idle?.has(number)) {
    withInstance((instance) => {
      instance.close(number);
      return {};
    });
  }
}

const forgotten = new FinalizationRegistry(close);

/** A model's file, which is opened in whichever instance lacks it. */
export class Handle {
  readonly #number = ++lastNumber;
  readonly #isBuiltIn: boolean;
  #read: (() => Uint8Array) | undefined;

  constructor(read: () => Uint8Array, isBuiltIn: boolean) {
    this.#read = read;
    this.#isBuiltIn = isBuiltIn;
    forgotten.register(this, this.#number, this);
  }

  /** Opens the file, and tells what it holds. */
  open(): unknown {
    const file = this.#reader()();
    return withInstance((instance) => instance.open(this.#number, file, this.#isBuiltIn));
  }

  answer(parts: readonly string[]): unknown {
    const read = this.#reader();
    return withInstance((instance) => {
      const opened = instance.has(this.#number) ? undefined : instance.open(this.#number, read(), this.#isBuiltIn);
      return opened?.error ? opened : instance.answer(this.#number, parts);
    });
  }

  free(): void {
    this.#read = undefined;
    forgotten.unregister(this);
    close(this.#number);
  }

  #reader(): () => Uint8Array {
    if (!this.#read) {
      throw new GramsiftError("freed", "this model was freed; load it again");
    }
    return this.#read;
  }
}
