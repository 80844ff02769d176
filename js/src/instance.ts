import type { ErrorCode } from "./errors.js";
import * as packed from "./packed/engine.js";
import { System } from "./system.js";
import { unpack } from "./unpack.js";

/** The functions of cmd/wasm. Package cmd/internal/bridge describes them. */
interface Exports {
  memory: WebAssembly.Memory;
  _initialize(): void;
  reserve(size: number): number;
  open(model: number, isBuiltIn: number): number;
  close(model: number): void;
  answer(model: number, size: number): number;
}

export interface Reply {
  value?: unknown;
  error?: { code: ErrorCode; message: string; option?: string };
}

const END_OF_TEXT = 0xff;
const MOST_BYTES_A_UNIT = 3;
/** Memory that may lie idle, beyond that in proportion to the models. */
const SLACK = 64 << 20;

const encoder = new TextEncoder();
const decoder = new TextDecoder();
let compiled: WebAssembly.Module | undefined;

/** One running copy of the engine. Once a method has thrown, it is of no more use. */
export class Instance {
  readonly #system = new System();
  readonly #exports: Exports;
  /** By how much each open model made the memory grow. */
  readonly #growths = new Map<number, number>();
  #needed = 0;
  #input = { address: 0, size: 0 };

  constructor() {
    compiled ??= new WebAssembly.Module(unpack(packed.code));
    this.#exports = new WebAssembly.Instance(compiled, this.#system.importsOf(compiled)).exports as unknown as Exports;
    this.#system.memory = this.#exports.memory;
    new Uint8Array(this.#buffer).set(unpack(packed.memory));
    this.#exports._initialize();
  }

  /** WebAssembly's memory never shrinks, so only dropping the instance gives it back. */
  get isSwollen(): boolean {
    return this.#buffer.byteLength > SLACK + 2 * this.#needed;
  }

  get lastWords(): string | undefined {
    return this.#system.lastWords;
  }

  has(model: number): boolean {
    return this.#growths.has(model);
  }

  open(model: number, file: Uint8Array, isBuiltIn: boolean): Reply {
    const before = this.#buffer.byteLength;
    const address = this.#exports.reserve(file.length) >>> 0;
    new Uint8Array(this.#buffer).set(file, address);
    this.#input = { address: 0, size: 0 }; // The engine lets go of it.
    const reply = this.#read(this.#exports.open(model, Number(isBuiltIn)));
    if (!reply.error) {
      const growth = this.#buffer.byteLength - before;
      this.#growths.set(model, growth);
      this.#needed += growth;
    }
    return reply;
  }

  close(model: number): void {
    this.#exports.close(model);
    this.#needed -= this.#growths.get(model) ?? 0;
    this.#growths.delete(model);
  }

  /** The first of the parts is the request, and the rest are texts. */
  answer(model: number, parts: readonly string[]): Reply {
    const size = parts.reduce((sum, part) => sum + MOST_BYTES_A_UNIT * part.length + 1, 0);
    if (size > this.#input.size) {
      this.#input = { address: this.#exports.reserve(size) >>> 0, size };
    }
    const input = new Uint8Array(this.#buffer, this.#input.address, size);
    let end = 0;
    for (const part of parts) {
      end += encoder.encodeInto(part, input.subarray(end)).written;
      input[end++] = END_OF_TEXT;
    }
    return this.#read(this.#exports.answer(model, end));
  }

  /** Any call may replace the buffer. */
  get #buffer(): ArrayBuffer {
    return this.#exports.memory.buffer;
  }

  #read(place: number): Reply {
    const buffer = this.#buffer;
    const range = new Uint32Array(buffer, place >>> 0, 2);
    return JSON.parse(decoder.decode(new Uint8Array(buffer, range[0], range[1])));
  }
}
