// A fast path for the RP2040's core: the common ARMv6-M instructions, on RAM, flash and ROM only.
// Results and cycle counts equal the library's, which fast_core.test.js checks. The library's own
// decoder is a linear search, and several times slower. It also adds the flash cache's misses.

import { FlashCache } from "./flash_cache.js";

const RAM_START = 0x20000000;
const FLASH_START = 0x10000000;
const [SP, LR, PC] = [13, 14, 15];
// The memory operations, numbered as in the register-offset encoding.
const STR = 0,
  STRH = 1,
  STRB = 2,
  LDRSB = 3,
  LDR = 4,
  LDRH = 5,
  LDRB = 6,
  LDRSH = 7;
const ALIGNMENT_MASKS = Uint8Array.of(3, 1, 0, 0, 3, 1, 0, 1);

export class FastCore {
  /** The keys of breakpoints are ROM addresses at which execute returns. */
  constructor(mcu, breakpoints) {
    this.core = mcu.core[0];
    this.breakpoints = breakpoints;
    this.cache = new FlashCache();
    this.registers = new Int32Array(this.core.registers.buffer);
    this.ram = new DataView(mcu.sram.buffer);
    this.flash = new DataView(mcu.flash.buffer);
    this.rom = new DataView(mcu.bootrom.buffer);
  }

  /** Runs for about maxCycles, or up to an instruction that needs the library. Returns cycles. */
  execute(maxCycles) {
    const { core, registers: r, ram, flash, rom, cache } = this;
    const ramBytes = ram.byteLength,
      flashBytes = flash.byteLength,
      romBytes = rom.byteLength;
    let pc = r[PC] & ~1;
    let nz = core.Z ? 0 : core.N ? -1 : 1; // the last result, which gives N and Z
    let carry = core.C,
      overflow = core.V;
    let cycles = 0;

    run: while (cycles < maxCycles) {
      let opcode;
      if ((pc - RAM_START) >>> 0 < ramBytes) opcode = ram.getUint16(pc - RAM_START, true);
      else if ((pc - FLASH_START) >>> 0 < flashBytes) {
        opcode = flash.getUint16(pc - FLASH_START, true);
        cycles += cache.read(pc - FLASH_START);
      } else if (pc >>> 0 < romBytes && !this.breakpoints.has(pc)) opcode = rom.getUint16(pc, true);
      else break;

      const low = opcode & 7,
        middle = (opcode >> 3) & 7,
        high = (opcode >> 8) & 7;
      const imm5 = (opcode >> 6) & 31,
        imm8 = opcode & 255;
      let nextPc = (pc + 2) | 0;
      // A case either completes its instruction, or sets up an addition or a memory access.
      let left = 0,
        right = 0,
        carryIn = -1,
        access = -1,
        address = 0,
        target = low;

      switch (opcode >> 11) {
        case 0: // LSLS immediate
          if (imm5) carry = r[middle] << (imm5 - 1) < 0;
          nz = r[low] = r[middle] << imm5;
          break;
        case 1: // LSRS immediate
        case 2: // ASRS immediate
          if (!imm5) break run;
          carry = ((r[middle] >> (imm5 - 1)) & 1) === 1;
          nz = r[low] = opcode & 0x800 ? (r[middle] >>> imm5) | 0 : r[middle] >> imm5;
          break;
        case 3: // ADDS, SUBS: register or 3-bit immediate
          left = r[middle];
          carryIn = (opcode >> 9) & 1;
          right = (opcode & 0x400 ? imm5 & 7 : r[imm5 & 7]) ^ -carryIn;
          break;
        case 4:
          nz = r[high] = imm8;
          break; // MOVS
        case 5:
          left = r[high];
          right = ~imm8;
          carryIn = 1;
          target = -1;
          break; // CMP
        case 6:
          left = r[high];
          right = imm8;
          carryIn = 0;
          target = high;
          break; // ADDS
        case 7:
          left = r[high];
          right = ~imm8;
          carryIn = 1;
          target = high;
          break; // SUBS
        case 8:
          if (opcode & 0x400) {
            // high registers, and BX
            const source = (opcode >> 3) & 15,
              destination = low | ((opcode >> 4) & 8);
            if (source === PC) break run;
            if ((high & 3) === 3) {
              // BX, BLX. A negative address is an exception return
              if (low || r[source] < 0 || (opcode & 0x80 && source === LR)) break run;
              nextPc = r[source] & ~1;
              if (opcode & 0x80) r[LR] = pc + 3;
              cycles++;
            } else if ((high & 3) === 2 && destination === PC) {
              nextPc = r[source] & ~1;
              cycles++;
            } else if (destination === PC || destination === SP) break run;
            else if ((high & 3) === 2) r[destination] = r[source];
            else if ((high & 3) === 0) r[destination] += r[source];
            else {
              left = r[destination];
              right = ~r[source];
              carryIn = 1;
              target = -1;
            }
            break;
          }
          switch (imm5 & 15) {
            case 0:
              nz = r[low] &= r[middle];
              break;
            case 1:
              nz = r[low] ^= r[middle];
              break;
            case 2: // LSLS register
            case 3: // LSRS register
            case 4: {
              // ASRS register
              const count = r[middle] & 255,
                value = r[low];
              if (!count || count > 31) break run;
              carry = imm5 === 2 ? value << (count - 1) < 0 : ((value >> (count - 1)) & 1) === 1;
              if (imm5 === 2) nz = r[low] = value << count;
              else nz = r[low] = imm5 === 3 ? (value >>> count) | 0 : value >> count;
              break;
            }
            case 8:
              nz = r[low] & r[middle];
              break; // TST
            case 9:
              right = ~r[middle];
              carryIn = 1;
              break; // NEGS
            case 10:
              left = r[low];
              right = ~r[middle];
              carryIn = 1;
              target = -1;
              break; // CMP
            case 12:
              nz = r[low] |= r[middle];
              break;
            case 13:
              nz = r[low] = Math.imul(r[low], r[middle]);
              break;
            case 14:
              nz = r[low] &= ~r[middle];
              break;
            case 15:
              nz = r[low] = ~r[middle];
              break;
            default:
              break run;
          }
          break;
        case 9:
          access = LDR;
          address = (((pc + 4) & ~3) + imm8 * 4) | 0;
          target = high;
          break;
        case 10:
        case 11:
          access = (opcode >> 9) & 7;
          address = (r[middle] + r[imm5 & 7]) | 0;
          break;
        case 12:
          access = STR;
          address = (r[middle] + imm5 * 4) | 0;
          break;
        case 13:
          access = LDR;
          address = (r[middle] + imm5 * 4) | 0;
          break;
        case 14:
          access = STRB;
          address = (r[middle] + imm5) | 0;
          break;
        case 15:
          access = LDRB;
          address = (r[middle] + imm5) | 0;
          break;
        case 16:
          access = STRH;
          address = (r[middle] + imm5 * 2) | 0;
          break;
        case 17:
          access = LDRH;
          address = (r[middle] + imm5 * 2) | 0;
          break;
        case 18:
          access = STR;
          address = (r[SP] + imm8 * 4) | 0;
          target = high;
          break;
        case 19:
          access = LDR;
          address = (r[SP] + imm8 * 4) | 0;
          target = high;
          break;
        case 21:
          r[high] = r[SP] + imm8 * 4;
          break;
        case 22:
        case 23: {
          let offset = (r[SP] - RAM_START) | 0;
          const isStackInRam = offset >= 36 && offset <= ramBytes - 36;
          if (opcode >> 8 === 0xb0) r[SP] += (opcode & 127) * (opcode & 128 ? -4 : 4);
          else if (opcode >> 8 === 0xb2) {
            // SXTH, SXTB, UXTH, UXTB
            const shift = opcode & 0x40 ? 24 : 16,
              shifted = r[middle] << shift;
            r[low] = opcode & 0x80 ? shifted >>> shift : shifted >> shift;
          } else if (opcode >> 9 === 0x5a && isStackInRam) {
            // PUSH
            if (opcode & 0x100) ram.setInt32((offset -= 4), r[LR], true);
            for (let index = 7; index >= 0; index--) {
              if (opcode & (1 << index)) {
                ram.setInt32((offset -= 4), r[index], true);
                cycles++;
              }
            }
            r[SP] = RAM_START + offset;
          } else if (opcode >> 9 === 0x5e && isStackInRam && !core.IPSR) {
            // POP in thread mode
            for (let index = 0; index < 8; index++) {
              if (opcode & (1 << index)) {
                r[index] = ram.getInt32(offset, true);
                offset += 4;
                cycles++;
              }
            }
            if (opcode & 0x100) {
              nextPc = ram.getInt32(offset, true) & ~1;
              offset += 4;
              cycles += 2;
            }
            r[SP] = RAM_START + offset;
          } else break run;
          break;
        }
        case 26:
        case 27: {
          // B with a condition
          let holds;
          switch ((opcode >> 9) & 7) {
            case 0:
              holds = nz === 0;
              break;
            case 1:
              holds = carry;
              break;
            case 2:
              holds = nz < 0;
              break;
            case 3:
              holds = overflow;
              break;
            case 4:
              holds = carry && nz !== 0;
              break;
            case 5:
              holds = nz < 0 === overflow;
              break;
            case 6:
              holds = nz < 0 === overflow && nz !== 0;
              break;
            default:
              break run;
          }
          if (holds === !(opcode & 0x100)) {
            nextPc = (pc + 4 + ((opcode << 24) >> 23)) | 0;
            cycles++;
          }
          break;
        }
        case 28:
          nextPc = (pc + 4 + ((opcode << 21) >> 20)) | 0;
          cycles++;
          break; // B
        case 30: {
          // BL within 4 MB
          const suffix = core.rp2040.readUint16(nextPc);
          if (suffix >> 11 !== 31) break run;
          r[LR] = pc + 5;
          nextPc = (pc + 4 + ((opcode << 21) >> 9) + ((suffix & 0x7ff) << 1)) | 0;
          cycles += 2;
          break;
        }
        default:
          break run;
      }

      if (carryIn >= 0) {
        nz = (left + right + carryIn) | 0;
        carry = ((left & right) | ((left | right) & ~nz)) < 0;
        overflow = ((left ^ nz) & (right ^ nz)) < 0;
        if (target >= 0) r[target] = nz;
      } else if (access >= 0) {
        let memory = ram,
          offset = (address - RAM_START) | 0;
        if (address & ALIGNMENT_MASKS[access]) break;
        if (offset >>> 0 >= ramBytes) {
          memory = flash;
          offset = (address - FLASH_START) | 0;
          if (access <= STRB || offset >>> 0 >= flashBytes) break;
          cycles += cache.read(offset);
        }
        switch (access) {
          case LDR:
            r[target] = memory.getInt32(offset, true);
            break;
          case STR:
            memory.setInt32(offset, r[target], true);
            break;
          case LDRB:
            r[target] = memory.getUint8(offset);
            break;
          case STRB:
            memory.setUint8(offset, r[target]);
            break;
          case LDRH:
            r[target] = memory.getUint16(offset, true);
            break;
          case STRH:
            memory.setUint16(offset, r[target], true);
            break;
          case LDRSB:
            r[target] = memory.getInt8(offset);
            break;
          case LDRSH:
            r[target] = memory.getInt16(offset, true);
            break;
        }
        cycles++;
      }
      pc = nextPc;
      cycles++;
    }

    r[PC] = pc;
    core.N = nz < 0;
    core.Z = nz === 0;
    core.C = carry;
    core.V = overflow;
    return cycles;
  }
}
