// Runs chips in lockstep for ../chip.py. Each line of stdin is a JSON array of a method's name and
// its arguments, and is answered by one line of JSON on stdout. Binary data is base64.

import { createInterface } from "node:readline";
import { Chip } from "./chip.js";

const SLICE_NS = 100_000; // the chips run in turn for this long, which is also a cable's latency
const IDLE_TIMEOUT_NS = 100e6;

const chips = [];
let nowNs = 0;
let lastArrivalNs = 0; // of the bytes on the cables

function runSlices(durationNs) {
  for (const endNs = nowNs + durationNs; nowNs < endNs;) {
    nowNs = Math.min(nowNs + SLICE_NS, endNs);
    for (const chip of chips) chip.runUntil(nowNs);
  }
}

function deliverByte(sender, receiver, receive) {
  const arrivalNs = sender.nowNs + SLICE_NS;
  lastArrivalNs = Math.max(lastArrivalNs, arrivalNs);
  receiver.mcu.clock.createAlarm(receive).schedule(Math.max(0, arrivalNs - receiver.nowNs));
}

const methods = {
  addChip: (config) => chips.push(new Chip(config, nowNs)) - 1,

  /** Joins a console's UART0 to a UART of the hub, while its selectGpios address `socket`. */
  connectCable(hubIndex, uartIndex, consoleIndex, selectGpios, socket) {
    const [hub, peer] = [chips[hubIndex], chips[consoleIndex]];
    const isSelected = () =>
      selectGpios.every((gpio, bit) => hub.mcu.gpio[gpio].outputValue === !!((socket >> bit) & 1));
    // The hub broadcasts: only its receive line is multiplexed.
    const sendToOthers = hub.onUartByte[uartIndex];
    hub.onUartByte[uartIndex] = (byte) => {
      sendToOthers(byte);
      deliverByte(hub, peer, () => peer.uarts[0].receiveByte(byte));
    };
    peer.onUartByte[0] = (byte) =>
      deliverByte(peer, hub, () => isSelected() && hub.uarts[uartIndex].receiveByte(byte));
  },

  run(durationMs) {
    runSlices(durationMs * 1e6);
    return { nowMs: nowNs / 1e6, outputs: chips.map((chip) => chip.takeOutput()) };
  },

  /** Advances the clocks without executing code, from the next moment when all buses are idle. */
  skip(durationMs) {
    const deadlineNs = nowNs + IDLE_TIMEOUT_NS;
    const isIdle = () => nowNs > lastArrivalNs && chips.every((chip) => chip.isIdle);
    while (!isIdle() && nowNs < deadlineNs) runSlices(SLICE_NS);
    if (isIdle()) for (const chip of chips) chip.stall(durationMs * 1e6);
    return methods.run(durationMs);
  },

  cyclePower: () => chips.forEach((chip) => chip.boot(nowNs)),
  setSwitches: (index, closedSwitches) => void (chips[index].closedSwitches = closedSwitches),
  sendUsb: (index, data) => chips[index].sendUsb(Uint8Array.fromBase64(data)),
  writeFlash: (index, start, data) =>
    chips[index].mcu.flash.set(Uint8Array.fromBase64(data), start),
  readFlash: (index, start, end) => chips[index].mcu.flash.subarray(start, end).toBase64(),
  readRamEnd: (index, byteCount) => chips[index].mcu.sram.subarray(-byteCount).toBase64(),
};

for await (const line of createInterface({ input: process.stdin })) {
  const [name, ...parameters] = JSON.parse(line);
  console.log(JSON.stringify(methods[name](...parameters) ?? null));
}
