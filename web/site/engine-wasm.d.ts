// What engine/wasm exports. web/build-site has wasm-bindgen make the module.

declare module "engine-wasm" {
  export default function start(from: { module_or_path: WebAssembly.Module }): Promise<unknown>;

  export class Files {
    restore(path: string, bytes: Uint8Array | undefined): void;
    read(path: string): Uint8Array | undefined;
    changed(): string[];
  }

  export class Engine {
    constructor(files: Files, key: string);
    call(route: string, secret: string, body: string, isRepeat: boolean, now: number): Answer;
    woken(): string[];
    work(game: string, now: number): number | undefined;
    sweep(now: number): void;
  }

  interface Answer {
    status: number;
    text: string;
    is_old: boolean;
    free(): void;
  }
}
