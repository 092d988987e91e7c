// An author's picture for a card.

import { Refusal } from "../../shared/api";
import { base64Of } from "../../shared/files";
import type { Bench } from "../bench";
import { useTask } from "../task";

/** Enough for the largest sheet, at 300 dots to the inch. */
const LONGEST_SIDE = 1400;
const LARGEST_FILE = 40 << 20;

/** Drawn anew, so that it is small, upright, and says nothing of where it was taken. */
async function redrawn(file: File) {
  if (file.size > LARGEST_FILE) throw new Refusal(`${file.name} is too large: a picture may have 40 MiB.`, 413);
  const picture = await createImageBitmap(file).catch(() => {
    throw new Refusal(`${file.name} is damaged, or is not a PNG, JPEG, GIF or WebP picture.`, 400);
  });
  const scale = Math.min(1, LONGEST_SIDE / Math.max(picture.width, picture.height));
  const canvas = new OffscreenCanvas(Math.ceil(picture.width * scale), Math.ceil(picture.height * scale));
  const pen = canvas.getContext("2d")!;
  pen.fillStyle = "white";
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.drawImage(picture, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob({ type: "image/jpeg", quality: 0.86 });
}

export function PictureChooser({ bench, card }: { bench: Bench; card: string }) {
  const names = [card, card.slice(card.indexOf(".") + 1)];
  const own = bench.keeping.pictures.filter(({ path }) => names.includes(path.replace(/^pictures\/|\.\w+$/g, "")));
  const task = useTask(async (file?: File) => {
    const path = `pictures/${card}.jpg`;
    if (file) await bench.keeping.put(path, { base64: await base64Of(await redrawn(file)) });
    for (const old of own) if (!file || old.path !== path) await bench.keeping.put(old.path, {});
  });
  return (
    <figcaption>
      <label class="link">
        {own.length > 0 ? "Change the picture" : "Add a picture"}
        <input
          type="file"
          class="unseen"
          accept="image/*"
          onChange={({ currentTarget: input }) => (input.files?.[0] && task.start(input.files[0]), (input.value = ""))}
        />
      </label>
      {own.length > 0 && (
        <button class="link" onClick={() => task.start()}>
          Remove it
        </button>
      )}
      {task.failure && <p role="alert">{task.failure}</p>}
    </figcaption>
  );
}
