// The RP2040's core regulator and system PLL, which the library lacks.

import { BasePeripheral } from "rp2350js";

const CRYSTAL_HZ = 12e6;
const [CS, FBDIV, PRIM] = [0x0, 0x8, 0xc];
const [LOCKED, REFDIV_MASK] = [1 << 31, 0x3f];
const [VREG, VSEL_1V15] = [0x0, 12];
const MAX_HZ_AT_1V10 = 133e6;
const REGULATOR_SETTLE_NS = 1e6;

export class CoreRegulator extends BasePeripheral {
  #control = 0xb1; // enabled, at 1.10 V
  #raisedNs = Infinity;

  constructor(mcu) {
    super(mcu, "VREG");
  }

  /** Throws unless the voltage has settled at a level that is certified for clockHz. */
  checkVoltage(clockHz) {
    const isRaised = this.rp2040.clock.nanos - this.#raisedNs >= REGULATOR_SETTLE_NS;
    if (clockHz > MAX_HZ_AT_1V10 && !isRaised) {
      throw new Error(`a system clock of ${clockHz} Hz needs a settled 1.15 V`);
    }
  }

  readUint32(offset) {
    return offset === VREG ? this.#control : super.readUint32(offset);
  }

  writeUint32(offset, value) {
    if (offset !== VREG) return;
    this.#control = value;
    const isHigh = ((value >> 4) & 0xf) >= VSEL_1V15;
    this.#raisedNs = isHigh ? Math.min(this.#raisedNs, this.rp2040.clock.nanos) : Infinity;
    this.checkVoltage(this.rp2040.clkSys);
  }
}

/** Locks at once. The SDK writes the post dividers last, and mcu.clkSys then changes. */
export class SystemPll extends BasePeripheral {
  #registers = new Map();
  #regulator;

  constructor(mcu, regulator) {
    super(mcu, "PLL_SYS");
    this.#regulator = regulator;
  }

  readUint32(offset) {
    return ((this.#registers.get(offset) ?? 0) | (offset === CS ? LOCKED : 0)) >>> 0;
  }

  writeUint32(offset, value) {
    this.#registers.set(offset, value);
    if (offset !== PRIM) return;
    const vcoHz = (CRYSTAL_HZ / (this.readUint32(CS) & REFDIV_MASK)) * this.readUint32(FBDIV);
    this.rp2040.clkSys = vcoHz / ((value >> 16) & 7) / ((value >> 12) & 7);
    this.#regulator.checkVoltage(this.rp2040.clkSys);
  }
}
