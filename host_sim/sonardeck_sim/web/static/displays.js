// Paints the LED panel and the OLED from the bytes that the firmware sent them.

const LEDS = 16;
const SECTOR = 5;
const OLED_WIDTH = 128;
const OLED_HEIGHT = 64;
const OLED_RGBA = Uint8ClampedArray.of(0xb4, 0xe4, 0xff, 0xff);
const GLOW = 3; // pitches across a bright LED's sprite
const DOT_SIZE = 0.62; // of an LED

export const FULL_CHART = 15; // cells across
export const REDUCED_MOTION = matchMedia("(prefers-reduced-motion: reduce)");

export const decodeBase64 = (base64) => Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));

// Resizes the canvas to about its displayed size. Returns its context and the pixels per unit.
function resizeCanvas(canvas, columnCount, rowCount) {
  const unit = Math.max(1, Math.ceil((canvas.clientWidth * devicePixelRatio) / columnCount));
  if (canvas.width !== columnCount * unit || canvas.height !== rowCount * unit) {
    canvas.width = columnCount * unit;
    canvas.height = rowCount * unit;
  }
  return [canvas.getContext("2d"), unit];
}

// Returns where an LED is drawn, in pitches, or null if it is hidden. A chart of `chartSize` cells is
// enlarged to fill the panel, apart from the last row and column.
function getLedBox(led, chartSize) {
  const [column, row] = [led % LEDS, Math.floor(led / LEDS)];
  if (Math.max(column, row) === FULL_CHART) return { x: column, y: row, size: 1 };
  const size = FULL_CHART / chartSize;
  return Math.max(column, row) < chartSize ? { x: column * size, y: row * size, size } : null;
}

// A frame has `rgb` and `chartSize`. If it also has `dots`, each that differs from its LED is drawn inside it.
// Most frames differ from `previous` only by a blink, so only the rows near a change are painted.
export function paintLeds(canvas, { rgb, dots = rgb, chartSize }, previous) {
  const previousWidth = canvas.width;
  const [context, pitch] = resizeCanvas(canvas, LEDS, LEDS);
  const isResized = canvas.width !== previousWidth || chartSize !== previous?.chartSize;
  const isChanged = (level, offset) => isResized || level !== previous.rgb[offset] || dots[offset] !== (previous.dots ?? previous.rgb)[offset];
  if (!rgb.some(isChanged)) return;
  const getRow = (offset) => Math.floor(offset / (3 * LEDS));
  // An LED's glow reaches the next row.
  const [top, bottom] = chartSize === FULL_CHART ? [getRow(rgb.findIndex(isChanged)) - 1, getRow(rgb.findLastIndex(isChanged)) + 2] : [0, LEDS];
  context.save();
  context.beginPath();
  context.rect(0, top * pitch, canvas.width, (bottom - top) * pitch);
  context.clip();
  context.clearRect(0, 0, canvas.width, canvas.height);
  for (let led = LEDS * Math.max(0, top - 1); led < LEDS * Math.min(LEDS, bottom + 1); led++) {
    const box = getLedBox(led, chartSize);
    if (!box) continue;
    const [x, y] = [box.x, box.y].map((position) => (position + box.size / 2) * pitch);
    const drawSprite = (colour, size) => {
      const sprite = getLedSprite(colour, Math.ceil(size * pitch));
      context.drawImage(sprite, Math.round(x - sprite.width / 2), Math.round(y - sprite.width / 2));
    };
    const [colour, dotColour] = [rgb, dots].map((levels) => [...levels.subarray(3 * led, 3 * led + 3)]);
    context.globalCompositeOperation = "lighter";
    drawSprite(colour, box.size);
    if (colour.some((level, channel) => level !== dotColour[channel])) {
      const side = DOT_SIZE * box.size * pitch;
      context.clearRect(x - side / 2, y - side / 2, side, side);
      drawSprite(dotColour, DOT_SIZE * box.size);
    }
  }
  // The baffle's heavier walls mark the sectors.
  context.globalCompositeOperation = "source-over";
  context.fillStyle = "#56687a";
  const thickness = Math.max(1, pitch / 16);
  for (let cell = SECTOR; cell <= chartSize; cell += SECTOR) {
    const wall = (cell * FULL_CHART * pitch) / chartSize;
    context.fillRect(wall - thickness / 2, 0, thickness, canvas.height);
    context.fillRect(0, wall - thickness / 2, canvas.width, thickness);
  }
  context.restore();
}

const sprites = new Map();

function getLedSprite(colour, pitch) {
  const key = `${colour} ${pitch}`;
  if (!sprites.has(key)) sprites.set(key, drawLed(colour, pitch));
  return sprites.get(key);
}

function drawLed(colour, pitch) {
  const strength = Math.max(...colour) / 255;
  const glows = strength > 0.6;
  const sprite = document.createElement("canvas");
  sprite.width = sprite.height = pitch * (glows ? GLOW : 1);
  const context = sprite.getContext("2d");
  context.translate(sprite.width / 2, sprite.height / 2);
  context.scale(pitch, pitch);
  const formatColour = (gain, white, alpha = 1) =>
    `rgb(${colour.map((channel) => channel * gain + white).join(" ")} / ${alpha})`;
  const setGradient = (from, to, inner, outer) => {
    context.fillStyle = context.createRadialGradient(0, 0, from, 0, 0, to);
    context.fillStyle.addColorStop(0, inner);
    context.fillStyle.addColorStop(1, outer);
  };

  if (glows) {
    setGradient(0.3, 1.15, formatColour(1, 0, 0.32 * strength ** 2), formatColour(1, 0, 0));
    context.fillRect(-GLOW / 2, -GLOW / 2, GLOW, GLOW);
  }
  setGradient(0, 0.58, formatColour(1.15, 12 + 45 * strength ** 3), formatColour(0.65, 9));
  context.beginPath();
  context.roundRect(-0.41, -0.41, 0.82, 0.82, 0.16);
  context.fill();
  return sprite;
}

// Returns a frame that shows both phases of the blinking at once, and so never flashes.
export function decodeSteadyFrame({ pixels, palette }) {
  const levels = decodeBase64(palette);
  const rgb = Uint8Array.from([...decodeBase64(pixels)].flatMap((colour) => [0, 1, 2].map((channel) => levels[3 * colour + channel] ?? 0)));
  return { dots: rgb.subarray(0, rgb.length / 2), rgb: rgb.subarray(rgb.length / 2) };
}

// Each byte is a column of eight pixels, page by page.
export function paintOled(canvas, pages) {
  const [context, size] = resizeCanvas(canvas, OLED_WIDTH, OLED_HEIGHT);
  context.clearRect(0, 0, canvas.width, canvas.height);
  const image = new ImageData(OLED_WIDTH, OLED_HEIGHT);
  pages.forEach((column, index) => {
    const topPixel = Math.floor(index / OLED_WIDTH) * 8 * OLED_WIDTH + (index % OLED_WIDTH);
    for (let bit = 0; bit < 8; bit++) {
      if (column & (1 << bit)) image.data.set(OLED_RGBA, 4 * (topPixel + bit * OLED_WIDTH));
    }
  });
  if (size === 1) return context.putImageData(image, 0, 0); // as for a hidden canvas
  const source = new OffscreenCanvas(OLED_WIDTH, OLED_HEIGHT);
  source.getContext("2d").putImageData(image, 0, 0);
  context.imageSmoothingEnabled = false;
  context.drawImage(source, 0, 0, canvas.width, canvas.height);
}
