// Talks to the server. A secret travels in a header, never in a URL that the server or a proxy would log.

const HOST_KEY = "houserule.key";

/** The server understood a request, and said no. */
export class Refusal extends Error {
  /**
   * @param {string} message
   * @param {number} status
   */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

/**
 * @param {string} path
 * @param {string} secret
 * @param {object} [body]
 * @returns {Promise<any>}
 */
export async function call(path, secret, body = {}) {
  const response = await fetch(`/api/${path}`, {
    method: "POST",
    headers: { "Content-Type": "application/json", Authorization: `Bearer ${encodeURIComponent(secret)}` },
    body: JSON.stringify(body),
  });
  if (!response.ok) throw new Refusal(await response.text(), response.status);
  return response.json();
}

/** @param {unknown} error */
export function explain(error) {
  return error instanceof Refusal ? error.message : "The server cannot be reached. Is `houserule serve` running?";
}

/** The host's key, if this browser has opened the host's link. */
export function hostKey() {
  return localStorage.getItem(HOST_KEY) ?? "";
}

/** @param {string} key */
export function keepHostKey(key) {
  localStorage.setItem(HOST_KEY, key);
}

/** @param {number} milliseconds */
export function pause(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}
