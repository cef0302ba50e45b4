// What differs between the RP2040 and the RP2350.

import { createHash } from "node:crypto";
import { BasePeripheral, RP2040, RP2350 } from "rp2350js";
import { CoreRegulator, SystemPll } from "./clocks.js";
import { FastCore } from "./fast_core.js";

const FLASH_ADDRESS = 0x10000000;
const ROM_TABLE_POINTER = 0x14;
const SSI_DATA = 0x60;
const READ_UNIQUE_ID = 0x4b;
const ROSC_RANDOM_BIT = 0x1c;
const ROM_FLAG_ARM_SECURE = 4;
const PSM_FORCE_OFF = 0x04;
const SIO_FIFO_WRITE = 0x54;

/** The ring oscillator's random bit, from a seed, so that a run is repeatable. */
class RingOscillator extends BasePeripheral {
  constructor(mcu, seed) {
    super(mcu, "ROSC");
    this.state = Buffer.from(seed);
  }

  readUint32(offset) {
    if (offset !== ROSC_RANDOM_BIT) return super.readUint32(offset);
    this.state = createHash("sha256").update(this.state).digest();
    return this.state[0] & 1;
  }
}

/** Core 1 is never run, but a soft reset waits for the 0 that its boot ROM sends after a reset. */
function acknowledgeCore1Resets(mcu, psm, core1Mask) {
  const writePsm = psm.writeUint32.bind(psm);
  let wasOff = false;
  psm.writeUint32 = (offset, value) => {
    writePsm(offset, value);
    if (offset !== PSM_FORCE_OFF) return;
    const isOff = (value & core1Mask) !== 0;
    if (wasOff && !isOff) mcu.sio.writeUint32(SIO_FIFO_WRITE, 0, 1);
    wasOff = isOff;
  };
}

const encodeRomTag = (tag) => tag.charCodeAt(0) | (tag.charCodeAt(1) << 8);
const countBits = (value) => value.toString(2).replaceAll("0", "").length;

export const MODELS = {
  Pico: {
    romBytes: 0x4000,
    getRegisters: (core) => core.registers,
    createFastCore: (mcu, breakpoints) => new FastCore(mcu, breakpoints),

    createMcu(serialNumber, seed) {
      const mcu = new RP2040();
      mcu.core[0].PC = FLASH_ADDRESS;
      mcu.peripherals[0x40060] = new RingOscillator(mcu, seed);
      mcu.peripherals[0x40064] = new CoreRegulator(mcu);
      mcu.peripherals[0x40028] = new SystemPll(mcu, mcu.peripherals[0x40064]);
      mcu.watchdog = mcu.peripherals[0x40058];
      acknowledgeCore1Resets(mcu, mcu.peripherals[0x40010], 1 << 16);
      const ssi = mcu.peripherals[0x18000];
      const writeSsi = ssi.writeUint32.bind(ssi);
      ssi.writeUint32 = (offset, value) => {
        if (offset === SSI_DATA && value === READ_UNIQUE_ID) ssi.dr0 = serialNumber;
        else writeSsi(offset, value);
      };
      return mcu;
    },

    findRomFunction(mcu, tag) {
      let entry = mcu.readUint16(ROM_TABLE_POINTER);
      while (mcu.readUint16(entry) !== encodeRomTag(tag)) entry += 4;
      return mcu.readUint16(entry + 2) & ~1;
    },
  },

  "Pico 2": {
    romBytes: 0x8000,
    getRegisters: (core) => core.regs.r,

    createMcu(serialNumber) {
      const mcu = new RP2350({ coreArch: "arm" });
      mcu.clkSys = 150e6;
      mcu.watchdog.timer.frequency = 1e6; // the library applies the RP2040's erratum E1
      mcu.otp.fuse[0] = serialNumber; // CHIPID0
      acknowledgeCore1Resets(mcu, mcu.peripherals[0x40018], 1 << 24);
      return mcu;
    },

    // An entry is a tag, flags, and one halfword for each flag that is set.
    findRomFunction(mcu, tag) {
      let entry = mcu.readUint16(ROM_TABLE_POINTER);
      while (mcu.readUint16(entry) !== encodeRomTag(tag)) {
        entry += 4 + 2 * countBits(mcu.readUint16(entry + 2));
      }
      const lowerFlags = mcu.readUint16(entry + 2) & (ROM_FLAG_ARM_SECURE - 1);
      return mcu.readUint16(entry + 4 + 2 * countBits(lowerFlags)) & ~1;
    },
  },
};
