import assert from "node:assert/strict";
import test from "node:test";
import { FlashCache } from "./flash_cache.js";

test("a set holds two lines, and a third evicts the least recently used", () => {
  const cache = new FlashCache();
  cache.setSystemClock(125e6);
  const stalls = [0, 7, 8192, 0, 16384, 0, 8192].map((offset) => cache.read(offset));
  assert.deepEqual(stalls, [52, 0, 52, 0, 52, 0, 52]);
});

test("a miss takes twice the cycles at 200 MHz", () => {
  const cache = new FlashCache();
  cache.setSystemClock(200e6);
  assert.equal(cache.read(0), 104);
});
