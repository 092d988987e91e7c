// A work for others: as a link, or as a file.

import { useState } from "preact/hooks";
import { isSite } from "../../shared/api";
import { download, fromBase64 } from "../../shared/files";
import { ask } from "../engine";
import { useLoad } from "../task";
import type { PaneProps } from "./pane";

/** The longest message in Discord. */
const CHAT_LIMIT = 2000;

export function Share({ bench, isShown }: PaneProps) {
  const shared = useLoad(
    async () => (isShown ? ask("workshop/share", bench.draft) : undefined),
    [isShown, bench.examined],
  );
  if (!shared.result) return <p role="alert">{shared.failure}</p>;
  const { link, toml, zip_base64 } = shared.result;
  const { id } = bench.keeping.work;
  const address = (verb: string) => new URL(`workshop.html#${verb}=${link}`, location.href).href;
  return (
    <>
      <h3>Send a link</h3>
      {link ? (
        <>
          <p>The link holds the whole mod, as it is now. Nothing is put on the internet.</p>
          <Link label="To play it" address={address("play")} />
          <Link label="To edit it" address={address("edit")} />
          {address("edit").length > CHAT_LIMIT && (
            <small>This link is too long for some chats. If it is cut off, send the file.</small>
          )}
          {!isSite && (
            <small>
              Your friend pastes it into their own workshop. To play together here, start a game and send them their
              seats' links.
            </small>
          )}
        </>
      ) : (
        <p>This mod is too large for a link. Send the zip.</p>
      )}
      <h3>Or a file</h3>
      <p>Your friend drops it on their workshop, or on the page that starts a game.</p>
      <div class="line">
        {toml !== null && <button onClick={() => download(`${id}.toml`, new Blob([toml]))}>Save {id}.toml</button>}
        <button onClick={() => download(`${id}.zip`, fromBase64(zip_base64))}>Save {id}.zip</button>
      </div>
    </>
  );
}

function Link({ label, address }: { label: string; address: string }) {
  const [copied, setCopied] = useState("");
  return (
    <label class="line">
      <span class="label">{label}</span>
      <input readOnly aria-label={label} value={address} onFocus={(event) => event.currentTarget.select()} />
      {isSecureContext && (
        <button onClick={() => navigator.clipboard.writeText(address).then(() => setCopied(address))}>
          {copied === address ? "Copied" : "Copy"}
        </button>
      )}
    </label>
  );
}
