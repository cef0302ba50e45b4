// One Pico. Its flash and its wiring outlast a reset; the MCU is created anew at each boot.

import { ConsoleLogger, USBCDC } from "rp2350js";
import { attachI2cTarget, attachWs2812, readGpioLevels } from "./devices.js";
import { MODELS } from "./models.js";
import { Uart } from "./uart.js";

const LOG_LEVEL_ERROR = 3;
const BATCH_CYCLES = 256; // the core runs this long between updates of the clock and the PIO
const [SECTOR_BYTES, SECTOR_ERASE_NS] = [4096, 45e6]; // typical for the Pico's W25Q16JV
const [PAGE_BYTES, PAGE_PROGRAM_NS] = [256, 0.4e6];
const [LR, PC] = [14, 15];

export class Chip {
  closedSwitches = [];
  onUartByte = [() => {}, () => {}];
  #config;
  #model;
  #bootCount = 0;
  #bootNs;
  #stallEndNs;
  #pioCycles = 0;
  #romHooks;
  #fastCore;
  #usb;
  #usbInput = [];
  #resetRequested;
  #toneHz = 0;
  #output = { usb: [], i2c: [], frame: null, tones: [], events: [], overrunCount: 0, resetCount: 0 };
  #sentByteCounts = [0, 0]; // by UART, since the last frame delimiter

  /** For the fields of config, see Chip.__init__ in ../chip.py. */
  constructor(config, nowNs) {
    this.#config = config;
    this.#model = MODELS[config.model];
    this.boot(nowNs);
    this.mcu.loadFirmware(config.uf2, { initChip: false });
  }

  get nowNs() {
    return this.#bootNs + this.mcu.clock.nanos;
  }

  /** True if no transfer is in progress that a stall of the core would corrupt. */
  get isIdle() {
    return this.uarts.every((uart) => uart.isIdle) && !this.mcu.i2c[0].state && !this.#isPioBusy;
  }

  get #isPioBusy() {
    const machine = this.mcu.pio[0].machines[0];
    return machine.enabled && !machine.waiting && this.#config.panelGpio !== null;
  }

  boot(nowNs) {
    const { serialNumber, baud, i2cAddress, panelGpio, adcLevels, flashTiming } = this.#config;
    const model = this.#model;
    const output = this.#output;
    const mcu = model.createMcu(serialNumber, `${serialNumber}/${this.#bootCount++}`);
    if (this.mcu) mcu.flash.set(this.mcu.flash);
    this.mcu = mcu;
    this.#bootNs = this.#stallEndNs = nowNs;
    this.#resetRequested = false;
    mcu.logger = new ConsoleLogger(LOG_LEVEL_ERROR, true);
    mcu.watchdog.onWatchdogTrigger = () => (this.#resetRequested = true);
    mcu.gpioValues = (first) => (first ? 0 : readGpioLevels(mcu, this.closedSwitches));
    Object.assign(mcu.adc.channelValues, adcLevels);

    this.uarts = [0, 1].map(
      (index) =>
        new Uart(mcu, index, {
          baud,
          onTransmit: (byte) => this.#transmitByte(index, byte),
          onOverrun: () => output.overrunCount++,
        }),
    );
    this.#usb = new USBCDC(mcu.usbCtrl);
    this.#usb.onSerialData = (bytes) => output.usb.push(...bytes);
    attachI2cTarget(mcu, i2cAddress, (transfer) => {
      output.i2c.push(transfer.toBase64());
      this.#recordEvent("i2c", transfer.length);
    });
    if (panelGpio !== null) {
      const getTimeNs = () => (this.#pioCycles * 1e9) / mcu.clkSys;
      attachWs2812(mcu, panelGpio, getTimeNs, (frame) => {
        const previousFrame = output.frame;
        output.frame = frame.toBase64();
        this.#recordEvent("frame", Number(output.frame !== previousFrame));
      });
    }

    // The library has no flash chip, so the boot ROM's two write functions are intercepted.
    const eraseRange = (offset, count) => {
      mcu.flash.fill(0xff, offset, offset + count);
      this.#fastCore?.cache.invalidate();
      if (flashTiming) this.stall((count / SECTOR_BYTES) * SECTOR_ERASE_NS);
    };
    const programRange = (offset, source, count) => {
      for (let index = 0; index < count; index++) {
        mcu.flash[offset + index] &= mcu.readUint8(source + index);
      }
      this.#fastCore?.cache.invalidate();
      if (flashTiming) this.stall((count / PAGE_BYTES) * PAGE_PROGRAM_NS);
    };
    this.#romHooks = new Map([
      [model.findRomFunction(mcu, "RE"), eraseRange],
      [model.findRomFunction(mcu, "RP"), programRange],
    ]);
    this.#fastCore = model.createFastCore?.(mcu, this.#romHooks);
  }

  /** Stops the core, interrupts included, while the timers and peripherals run on. */
  stall(durationNs) {
    this.#stallEndNs = Math.max(this.#stallEndNs, this.nowNs + durationNs);
  }

  runUntil(endNs) {
    while (this.#usbInput.length && !this.#usb.txFIFO.full) {
      this.#usb.sendSerialByte(this.#usbInput.shift());
    }
    const { clock, core, pio } = this.mcu;
    const machine = pio[0].machines[0];
    const cycleNs = 1e9 / this.mcu.clkSys;
    this.#fastCore?.cache.setSystemClock(this.mcu.clkSys);
    while (this.nowNs < endNs) {
      const isStopped = core[0].waiting || this.nowNs < this.#stallEndNs;
      if (isStopped && !this.#isPioBusy) {
        // Nothing changes before the next alarm. A stall may overrun its end by part of a slice.
        clock.tick(Math.max(1, Math.min(endNs - this.nowNs, clock.nanosToNextAlarm || Infinity)));
        continue;
      }
      const cycles = isStopped ? BATCH_CYCLES : this.#executeBatch(core[0]);
      for (let cycle = 0; cycle < cycles && this.#isPioBusy; cycle++) {
        this.#pioCycles++;
        machine.step();
        pio[0].checkChangedPins();
      }
      clock.tick(cycles * cycleNs);
    }
    this.#sampleBuzzer();
    if (this.#resetRequested) {
      this.#output.resetCount++;
      this.boot(this.nowNs);
    }
  }

  sendUsb(bytes) {
    this.#usbInput.push(...bytes);
  }

  /** Returns what the chip has output since the previous call. The counts are totals. */
  takeOutput() {
    const output = this.#output;
    return {
      ...output,
      clockHz: this.mcu.clkSys,
      usb: Uint8Array.from(output.usb.splice(0)).toBase64(),
      i2c: output.i2c.splice(0),
      tones: output.tones.splice(0),
      events: output.events.splice(0),
    };
  }

  /** Event in ../chip.py lists the kinds and their values. */
  #recordEvent(kind, value) {
    this.#output.events.push([this.nowNs / 1e6, kind, value]);
  }

  #transmitByte(uartIndex, byte) {
    const byteCount = this.#sentByteCounts[uartIndex];
    if (!byte && byteCount) this.#recordEvent(`uart${uartIndex}`, byteCount);
    this.#sentByteCounts[uartIndex] = byte ? byteCount + 1 : 0;
    this.onUartByte[uartIndex](byte);
  }

  #executeBatch(core) {
    const registers = this.#model.getRegisters(core);
    const { romBytes } = this.#model;
    let cycles = 0;
    while (cycles < BATCH_CYCLES) {
      if (this.#fastCore && !core.interruptsUpdated && !core.waiting) {
        cycles += this.#fastCore.execute(BATCH_CYCLES - cycles);
        if (cycles >= BATCH_CYCLES) break;
      }
      if (registers[PC] < romBytes && this.#romHooks.has(registers[PC])) {
        this.#romHooks.get(registers[PC])(...registers);
        registers[PC] = registers[LR] & ~1;
        return cycles + 1;
      }
      cycles += core.executeInstruction();
    }
    return cycles;
  }

  #sampleBuzzer() {
    const gpio = this.#config.buzzerGpio;
    const { cc, div, top } = this.mcu.pwm.channels[(gpio >> 1) & 7];
    const level = (cc >>> (16 * (gpio & 1))) & 0xffff;
    const toneHz = level ? Math.round((this.mcu.clkSys * 16) / div / (top + 1)) : 0;
    if (toneHz && toneHz !== this.#toneHz) {
      this.#output.tones.push(toneHz);
      this.#recordEvent("tone", toneHz);
    }
    this.#toneHz = toneHz;
  }
}
