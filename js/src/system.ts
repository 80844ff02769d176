const SUCCESS = 0;
const BAD_DESCRIPTOR = 8;

/** As much of WASI as Go's runtime needs: a clock, random bytes, and somewhere to say why it stops. */
export class System {
  /** Set as soon as there is an instance. */
  memory!: WebAssembly.Memory;
  #printed = "";

  /** Gives the module's imports. To any other than these, there is no such file. */
  importsOf(module: WebAssembly.Module): WebAssembly.Imports {
    const calls: Record<string, (...args: never[]) => number> = {
      args_sizes_get: this.#giveNone,
      environ_sizes_get: this.#giveNone,
      clock_time_get: this.#giveTime,
      random_get: this.#giveRandomBytes,
      poll_oneoff: this.#wake,
      sched_yield: () => SUCCESS,
      fd_write: this.#print,
      proc_exit: this.#stop,
    };
    const names = WebAssembly.Module.imports(module).map(({ name }) => name);
    const all = names.map((name) => [name, calls[name]?.bind(this) ?? (() => BAD_DESCRIPTOR)]);
    return { wasi_snapshot_preview1: Object.fromEntries(all) };
  }

  /** The line in which Go said why it could not go on, if it did. */
  get lastWords(): string | undefined {
    return /^(?:panic|fatal error): (.*)/m.exec(this.#printed)?.[1];
  }

  // Addresses arrive signed, so each is shifted by zero.

  get #view(): DataView {
    return new DataView(this.memory.buffer);
  }

  #giveNone(count: number, size: number): number {
    this.#view.setUint32(count >>> 0, 0, true);
    this.#view.setUint32(size >>> 0, 0, true);
    return SUCCESS;
  }

  #giveTime(_clock: number, _precision: bigint, time: number): number {
    // Go takes a time of zero for a broken clock.
    this.#view.setBigUint64(time >>> 0, BigInt(Math.round(performance.now() * 1e6) + 1), true);
    return SUCCESS;
  }

  #giveRandomBytes(bytes: number, length: number): number {
    crypto.getRandomValues(new Uint8Array(this.memory.buffer, bytes >>> 0, length));
    return SUCCESS;
  }

  #wake(_subscriptions: number, _events: number, _count: number, eventCount: number): number {
    this.#view.setUint32(eventCount >>> 0, 0, true);
    return SUCCESS;
  }

  #print(_descriptor: number, pieces: number, count: number, written: number): number {
    const places = new Uint32Array(this.memory.buffer, pieces >>> 0, 2 * count);
    let total = 0;
    for (let i = 0; i < places.length; i += 2) {
      const piece = new Uint8Array(this.memory.buffer, places[i], places[i + 1]);
      this.#printed += new TextDecoder().decode(piece);
      total += piece.length;
    }
    this.#view.setUint32(written >>> 0, total, true);
    return SUCCESS;
  }

  #stop(status: number): never {
    throw new Error(`exit status ${status}`);
  }
}
