// Calls the WebAssembly module by Typst's plugin protocol. It needs nothing of a browser.

/** A function that calls an export of `module`, with text or bytes as arguments, and gives bytes. */
export async function instantiate(module) {
  let input = [];
  let output = null;
  const memory = () => new Uint8Array(exports.memory.buffer);
  const { exports } = await WebAssembly.instantiate(module, {
    typst_env: {
      // Addresses arrive as signed numbers.
      wasm_minimal_protocol_write_args_to_buffer(address) {
        let offset = address >>> 0;
        for (const bytes of input) {
          memory().set(bytes, offset);
          offset += bytes.length;
        }
      },
      wasm_minimal_protocol_send_result_to_host(address, length) {
        output = memory().slice(address >>> 0, (address >>> 0) + length);
      },
    },
  });
  return (name, ...values) => {
    input = values.map((value) => (typeof value === "string" ? new TextEncoder().encode(value) : value));
    const hasFailed = exports[name](...input.map((bytes) => bytes.length));
    if (hasFailed) throw new Error(new TextDecoder().decode(output));
    return output;
  };
}
