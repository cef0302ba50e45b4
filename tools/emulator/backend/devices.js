// External parts: an I2C target, a WS2812 chain and switches.

import { GPIOPinState } from "rp2350js";

const I2C_BYTE_NS = 9 * 2500; // at 400 kHz
const I2C_TX_EMPTY = 1 << 4;
const WS2812_THRESHOLD_NS = 550; // a longer high pulse is a 1
const WS2812_LATCH_NS = 280_000;

/** Acknowledges writes to `address` on I2C0, and passes each complete transfer to onTransfer. */
export function attachI2cTarget(mcu, address, onTransfer) {
  const bus = mcu.i2c[0];
  const setInterrupts = bus.setInterrupts.bind(bus);
  let transfer = [];
  // The library raises TX_EMPTY when a byte starts, and the SDK takes that as its completion.
  let deferredInterrupts = null;
  const byteAlarm = mcu.clock.createAlarm(() => {
    setInterrupts(deferredInterrupts);
    deferredInterrupts = null;
    bus.completeWrite(true);
  });
  bus.setInterrupts = (mask) => {
    if (deferredInterrupts === null) setInterrupts(mask);
    else deferredInterrupts |= mask;
  };
  bus.onConnect = (target) => {
    bus.completeConnect(target === address);
    if (target !== address) setInterrupts(I2C_TX_EMPTY); // an abort flushes the FIFO
  };
  bus.onWriteByte = (byte) => {
    transfer.push(byte);
    deferredInterrupts = 0;
    byteAlarm.schedule(I2C_BYTE_NS);
  };
  bus.onStop = () => {
    onTransfer(Uint8Array.from(transfer));
    transfer = [];
    bus.completeStop();
  };
}

/** Decodes the pulses on `gpio`, timed by getTimeNs, and passes each latched frame to onFrame. */
export function attachWs2812(mcu, gpio, getTimeNs, onFrame) {
  let bytes = [];
  let bitCount = 0;
  let risingEdgeNs = 0;
  const latchAlarm = mcu.clock.createAlarm(() => {
    onFrame(Uint8Array.from(bytes));
    bytes = [];
    bitCount = 0;
  });
  mcu.gpio[gpio].addListener((state, previousState) => {
    if (state === GPIOPinState.High) {
      risingEdgeNs = getTimeNs();
    } else if (previousState === GPIOPinState.High) {
      const index = bitCount++ >> 3;
      bytes[index] = (bytes[index] << 1) | (getTimeNs() - risingEdgeNs > WS2812_THRESHOLD_NS);
      latchAlarm.schedule(WS2812_LATCH_NS);
    }
  });
}

/**
 * Returns the levels of GPIO 0 to 29 as a bit mask. Each closed switch is a pair of GPIOs, where
 * null is ground. A pin is low if switches join it to ground or to a pin that is driven low.
 */
export function readGpioLevels(mcu, closedSwitches) {
  let levels = 0;
  let drivenLow = 0;
  for (let gpio = 0; gpio < 30; gpio++) {
    const pin = mcu.gpio[gpio];
    if (!pin.outputEnable) levels |= pin.pullupEnabled << gpio;
    else if (pin.outputValue) levels |= 1 << gpio;
    else drivenLow |= 1 << gpio;
  }
  for (let pass = 0; pass < closedSwitches.length; pass++) {
    for (const [first, second] of closedSwitches) {
      const mask = (1 << first) | (second === null ? 0 : 1 << second);
      if (second === null || drivenLow & mask) drivenLow |= mask;
    }
  }
  return levels & ~drivenLow;
}
