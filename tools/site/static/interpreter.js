// Starts MicroPython with the firmware in its in-memory file system. It also runs under Node.js.

import { loadMicroPython } from "./micropython.js";

const HEAP_BYTES = 4 * 1024 * 1024;
const GC_THRESHOLD_BYTES = 1024 * 1024; // by default, nearly every call ends with a collection
const STACK_WORDS = 16 * 1024;
const NEWLINE = 10;

// `archiveStream` is firmware.bin, whose format archive.py describes.
export async function loadInterpreter(archiveStream) {
  const [python, archive] = await Promise.all([
    loadMicroPython({ heapsize: HEAP_BYTES, pystack: STACK_WORDS }),
    new Response(archiveStream.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer(),
  ]);
  const bytes = new Uint8Array(archive);
  let offset = bytes.indexOf(NEWLINE) + 1;
  const sizes = JSON.parse(new TextDecoder().decode(bytes.subarray(0, offset)));
  for (const [path, size] of Object.entries(sizes)) {
    python.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    python.FS.writeFile(path, bytes.subarray(offset, offset + size));
    offset += size;
  }
  // The frozen modules wrap built-in ones in Python, which makes base64 50 times slower. A board has none.
  python.runPython(`import gc, sys; sys.path.remove(".frozen"); gc.threshold(${GC_THRESHOLD_BYTES})`);
  return python;
}
