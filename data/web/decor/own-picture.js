// A player's picture, cut to a card's shape and small enough for the browser to keep. It is never sent.

import { h } from "../app/dom.js";
import { OWN } from "./backs.js";
import { choose } from "./choices.js";

const MOST_MB = 20;
const WIDTH = 350;
const HEIGHT = 490;

/** Returns what is wrong with it, if anything. @param {File} file */
export async function adoptPicture(file) {
  const unchanged = "The back stays as it was.";
  if (file.size > MOST_MB * 2 ** 20) return `${file.name} is larger than ${MOST_MB} MB. ${unchanged}`;
  const image = new Image();
  image.src = URL.createObjectURL(file);
  try {
    await image.decode();
    choose("picture", cropped(image));
  } catch {
    return `${file.name} is missing, or is not a picture that this browser can show. ${unchanged}`;
  } finally {
    URL.revokeObjectURL(image.src);
  }
  choose("back", OWN);
  return "";
}

/** @param {HTMLImageElement} image */
function cropped(image) {
  const canvas = h("canvas", { width: WIDTH, height: HEIGHT });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const scale = Math.max(WIDTH / image.width, HEIGHT / image.height);
  const [width, height] = [image.width * scale, image.height * scale];
  pen.fillStyle = "#fff"; // JPEG would turn what is clear to black.
  pen.fillRect(0, 0, WIDTH, HEIGHT);
  pen.imageSmoothingQuality = "high";
  pen.drawImage(image, (WIDTH - width) / 2, (HEIGHT - height) / 2, width, height);
  return canvas.toDataURL("image/jpeg", 0.88);
}
