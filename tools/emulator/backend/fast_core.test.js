import assert from "node:assert/strict";
import test from "node:test";
import { RP2040 } from "rp2350js";
import { FastCore } from "./fast_core.js";

const CODE_ADDRESS = 0x20000100;
const DATA_ADDRESS = 0x20001000;
const DATA_BYTES = 2048;
const TRIALS_PER_OPCODE = 4;
const EDGE_VALUES = [0, 1, 4, 31, 32, 0x7fffffff, 0x80000000, 0xffffffff, DATA_ADDRESS, 0x10000040];

let seed = 1;
const drawWord = () => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0);
const drawValue = () => EDGE_VALUES[(drawWord() >>> 8) % (EDGE_VALUES.length + 2)] ?? drawWord();
const getData = (mcu) => mcu.sram.subarray(DATA_ADDRESS & 0xffff).subarray(0, DATA_BYTES);
const getState = ({ registers, N, Z, C, V }) => [...registers, N, Z, C, V].join();

test("the fast path equals the library on every opcode that it accepts", () => {
  const [fast, reference] = [new RP2040(), new RP2040()];
  const fastCore = new FastCore(fast, new Map());
  const data = Uint8Array.from({ length: DATA_BYTES }, () => drawWord() >>> 24);
  for (const mcu of [fast, reference]) {
    getData(mcu).set(data);
    mcu.flash.set(data);
  }
  let acceptedCount = 0;
  for (let trial = 0; trial < 0x10000 * TRIALS_PER_OPCODE; trial++) {
    const opcode = trial & 0xffff;
    const values = Array.from({ length: 16 }, drawValue);
    const random = drawWord();
    const [N, Z] = [random >>> 30 === 1, random >>> 30 === 2];
    for (const mcu of [fast, reference]) {
      mcu.core[0].registers.set(values);
      Object.assign(mcu.core[0], { N, Z, C: !!(random & (1 << 29)), V: !!(random & (1 << 28)) });
      Object.assign(mcu.core[0], {
        PC: CODE_ADDRESS + ((random >> 26) & 2),
        SP: DATA_ADDRESS + 64,
      });
      mcu.writeUint16(mcu.core[0].PC, opcode);
      mcu.writeUint16(mcu.core[0].PC + 2, 0xd000 | ((random >> 8) & 0x2fff));
    }
    const cycles = fastCore.execute(1);
    const message = `opcode 0x${opcode.toString(16)}`;
    if (cycles) {
      acceptedCount++;
      assert.equal(cycles, reference.core[0].executeInstruction(), message);
      assert.equal(Buffer.compare(getData(fast), getData(reference)), 0, message);
    }
    assert.equal(getState(fast.core[0]), getState(reference.core[0]), message);
  }
  assert.ok(acceptedCount > 0x8000 * TRIALS_PER_OPCODE, `acceptedCount=${acceptedCount}`);
});
