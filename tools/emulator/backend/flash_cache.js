// The timing of the RP2040's XIP cache: 16 KB, two ways, and lines of 8 bytes.

const LINE_SHIFT = 3;
const SET_COUNT = 1024;
const FLASH_CLOCKS_PER_MISS = 26; // a quad read's address, mode and dummy cycles, and one line
const MAX_FLASH_HZ = 62.5e6;

export class FlashCache {
  missCycles = 0;
  #tags = new Int32Array(2 * SET_COUNT).fill(-1); // in each set, the most recently used first

  /** MicroPython clocks the flash at the system clock over the least even divisor that fits. */
  setSystemClock(clockHz) {
    this.missCycles = FLASH_CLOCKS_PER_MISS * 2 * Math.ceil(clockHz / MAX_FLASH_HZ / 2);
  }

  /** Returns the cycles for which a read at this offset in flash stalls the core. */
  read(offset) {
    const tags = this.#tags,
      tag = offset >> LINE_SHIFT,
      index = (tag & (SET_COUNT - 1)) << 1;
    if (tags[index] === tag) return 0;
    const isHit = tags[index + 1] === tag;
    tags[index + 1] = tags[index];
    tags[index] = tag;
    return isHit ? 0 : this.missCycles;
  }

  /** The SDK does this after each erase or program. */
  invalidate() {
    this.#tags.fill(-1);
  }
}
