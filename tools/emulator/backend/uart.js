// A PL011 UART with wire timing. The library's own transmits instantly, and never clears its
// TX interrupt, which hangs machine.UART.

import { BasePeripheral } from "rp2350js";

const FIFO_BYTES = 32;
const TRIGGER_BYTES = 4; // MicroPython's setting for both interrupt levels
const RX_TIMEOUT_BYTES = 3.2; // 32 bit periods
const [DR, FR, CR, IMSC, RIS, MIS, ICR] = [0x00, 0x18, 0x30, 0x38, 0x3c, 0x40, 0x44];
const [BUSY, RX_EMPTY, TX_FULL, RX_FULL, TX_EMPTY] = [0x08, 0x10, 0x20, 0x40, 0x80];
const [RX_INTERRUPT, TX_INTERRUPT, TIMEOUT_INTERRUPT] = [0x10, 0x20, 0x40];

export class Uart extends BasePeripheral {
  #registers = new Map();
  #interrupts = 0;
  #rxFifo = [];
  #txFifo = [];
  #irq;
  #byteNs;
  #txAlarm;
  #timeoutAlarm;
  #onOverrun;

  /** Replaces mcu.uart[index]. onTransmit gets each byte at the end of its stop bit. */
  constructor(mcu, index, { baud, onTransmit, onOverrun }) {
    const original = mcu.uart[index];
    super(mcu, original.name);
    for (const [base, peripheral] of Object.entries(mcu.peripherals)) {
      if (peripheral === original) mcu.peripherals[base] = this;
    }
    this.#irq = original.irq;
    this.#byteNs = 10e9 / baud;
    this.#onOverrun = onOverrun;
    this.#timeoutAlarm = mcu.clock.createAlarm(() => this.#updateInterrupts(TIMEOUT_INTERRUPT));
    this.#txAlarm = mcu.clock.createAlarm(() => {
      onTransmit(this.#txFifo.shift());
      if (this.#txFifo.length) this.#txAlarm.schedule(this.#byteNs);
      if (this.#txFifo.length === TRIGGER_BYTES) this.#updateInterrupts(TX_INTERRUPT);
    });
  }

  get isIdle() {
    return !this.#txFifo.length && !this.#rxFifo.length;
  }

  receiveByte(byte) {
    if (!(this.readUint32(CR) & 1)) return; // disabled
    if (this.#rxFifo.length < FIFO_BYTES) this.#rxFifo.push(byte);
    else this.#onOverrun();
    this.#timeoutAlarm.schedule(RX_TIMEOUT_BYTES * this.#byteNs);
    this.#updateInterrupts(RX_INTERRUPT);
  }

  readUint32(offset) {
    switch (offset) {
      case DR: {
        const byte = this.#rxFifo.shift() ?? 0;
        this.#updateInterrupts();
        return byte;
      }
      case FR:
        return (
          (this.#txFifo.length ? BUSY : TX_EMPTY) |
          (this.#txFifo.length >= FIFO_BYTES ? TX_FULL : 0) |
          (this.#rxFifo.length ? 0 : RX_EMPTY) |
          (this.#rxFifo.length >= FIFO_BYTES ? RX_FULL : 0)
        );
      case RIS:
        return this.#interrupts;
      case MIS:
        return this.#interrupts & this.readUint32(IMSC);
      default:
        return this.#registers.get(offset) ?? 0;
    }
  }

  writeUint32(offset, value) {
    if (offset === DR) {
      if (!this.#txFifo.length) this.#txAlarm.schedule(this.#byteNs);
      this.#txFifo.push(value & 0xff);
      return;
    }
    if (offset === ICR) this.#interrupts &= ~this.rawWriteValue;
    else this.#registers.set(offset, value);
    this.#updateInterrupts();
  }

  #updateInterrupts(raised = 0) {
    this.#interrupts |= raised;
    if (this.#rxFifo.length < TRIGGER_BYTES) this.#interrupts &= ~RX_INTERRUPT;
    if (!this.#rxFifo.length) this.#interrupts &= ~TIMEOUT_INTERRUPT;
    this.rp2040.setInterrupt(this.#irq, this.readUint32(MIS) !== 0);
  }
}
