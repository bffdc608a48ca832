// Links a grammar into a running engine, by the convention for dynamic linking of wasm:
// https://github.com/WebAssembly/tool-conventions/blob/main/DynamicLinking.md

const MEMORY_INFO = 1;
const STACK_BYTES = 64 * 1024;
const STACK_ALIGNMENT = 16;

/** What the engine exports for its grammars. The rest is libc. */
export interface EngineExports extends WebAssembly.Exports {
  memory: WebAssembly.Memory;
  __indirect_function_table: WebAssembly.Table;
  calloc(count: number, size: number): number;
}

function* leb128(bytes: Uint8Array): Generator<number> {
  let [value, scale] = [0, 1];
  for (const byte of bytes) {
    value += (byte & 0x7f) * scale;
    scale *= 0x80;
    if (byte >= 0x80) continue;
    yield value;
    [value, scale] = [0, 1];
  }
}

/** The room that a side module needs, which linkers write first in its `dylink.0` section. */
function roomFor(module: WebAssembly.Module): { bytes: number; alignment: number; slots: number } {
  const [section = new ArrayBuffer(0)] = WebAssembly.Module.customSections(module, "dylink.0");
  const [kind, _length, bytes = 0, alignmentPower = 0, slots = 0] = leb128(new Uint8Array(section));
  if (kind !== MEMORY_INFO) throw new Error("it is not a side module");
  return { bytes, alignment: 2 ** alignmentPower, slots };
}

function allocate(engine: EngineExports, bytes: number, alignment: number): number {
  const start = engine.calloc(bytes + alignment, 1) >>> 0;
  if (start === 0) throw new Error("the engine is out of memory");
  return Math.ceil(start / alignment) * alignment;
}

function trap(): never {
  throw new WebAssembly.RuntimeError("a grammar aborted");
}

/** Returns the address of the grammar's `TSLanguage`, which lives as long as the engine. */
export function linkGrammar(engine: EngineExports, module: WebAssembly.Module, name: string): number {
  const { bytes, alignment, slots } = roomFor(module);
  const stackTop = allocate(engine, STACK_BYTES, STACK_ALIGNMENT) + STACK_BYTES;
  const env = {
    ...engine,
    __memory_base: allocate(engine, bytes, alignment),
    __table_base: engine.__indirect_function_table.grow(slots),
    __stack_pointer: new WebAssembly.Global({ value: "i32", mutable: true }, stackTop),
    __assert_fail: trap,
    abort: trap,
  };
  const { exports } = new WebAssembly.Instance(module, { env });
  for (const setUp of [exports.__wasm_apply_data_relocs, exports.__wasm_call_ctors]) {
    if (typeof setUp === "function") setUp();
  }
  const language = exports[`tree_sitter_${name}`];
  if (typeof language !== "function") throw new Error(`it is not the grammar of ${name}`);
  return language();
}
