import { SECOND } from "./time.js";

/** @import { Geometry, Me } from "./types.js" */

/** Longer than any long poll that the page asks for. */
const REQUEST_TIMEOUT = 40 * SECOND;

/** A refusal. Its code is the server's finer `cause`, or its `code`, or "offline" if no answer came. */
export class ApiError extends Error {
  /**
   * @param {string} code
   * @param {string} [detail] the server's explanation, in English
   * @param {Record<string, unknown>} [problem] the whole problem document
   */
  constructor(code, detail = code, problem = {}) {
    super(detail);
    this.code = code;
    this.problem = problem;
  }
}

/**
 * Whether the same request may well succeed in a moment.
 * @param {unknown} error
 */
export function isPassing(error) {
  return error instanceof ApiError && ["offline", "busy", "disk_full", "internal", "rate_limited"].includes(error.code);
}

/** Who is playing in this browser, and whether the server takes new accounts. Set by `signIn`. */
export const session = { player: /** @type {Me} */ ({}), signup: false };

/** Keeps the cookie's player, or becomes a new guest. */
export async function signIn() {
  Object.assign(session, await send("POST", "session"));
}

/** @param {string} path under api/v1, such as "me/stats" */
export function apiUrl(path) {
  return new URL(`api/v1/${path}`, document.baseURI);
}

/** @typedef {{signal?: AbortSignal}} Options */

/** Each call answers the decoded body, or throws an ApiError. A Blob is sent as it is, any other body as JSON. */
export const api = {
  /** @type {(path: string, options?: Options) => Promise<any>} */
  get: (path, options) => request("GET", path, undefined, options),
  /** @type {(path: string, body?: unknown, options?: Options) => Promise<any>} */
  post: (path, body, options) => request("POST", path, body, options),
  /** @type {(path: string, body: unknown) => Promise<any>} */
  put: (path, body) => request("PUT", path, body),
  /** @type {(path: string, body: unknown) => Promise<any>} */
  patch: (path, body) => request("PATCH", path, body),
  /** @type {(path: string) => Promise<any>} */
  delete: (path) => request("DELETE", path),
};

/** @type {Geometry[] | undefined} */
let knownBoards;

/** @returns {Promise<Geometry[]>} */
export async function boards() {
  return (knownBoards ??= (await api.get("boards")).boards);
}

/** @param {number} pieces 6, 9 or 12 */
export async function geometryOf(pieces) {
  const geometry = (await boards()).find((board) => board.pieces === pieces);
  if (!geometry) throw new ApiError("not_found");
  return geometry;
}

/** @type {typeof send} */
async function request(method, path, body, options) {
  try {
    return await send(method, path, body, options);
  } catch (error) {
    if (!(error instanceof ApiError) || error.code !== "unauthorized") throw error;
    // The guest was swept away, or the account was signed out from another device.
    await signIn();
    return send(method, path, body, options);
  }
}

/**
 * @param {string} method
 * @param {string} path
 * @param {unknown} [body]
 * @param {Options} [options]
 * @returns {Promise<any>}
 */
async function send(method, path, body, { signal } = {}) {
  const isJson = body !== undefined && !(body instanceof Blob);
  const timeout = AbortSignal.timeout(REQUEST_TIMEOUT);
  let response, answer;
  try {
    response = await fetch(apiUrl(path), {
      method,
      headers: isJson ? { "Content-Type": "application/json" } : {},
      body: isJson ? JSON.stringify(body) : body,
      // Chromium makes equal requests from two tabs wait for each other if they might be cached.
      cache: "no-store",
      signal: signal ? AbortSignal.any([signal, timeout]) : timeout,
    });
    if (response.status === 413 && !response.headers.get("Content-Type")?.includes("json")) answer = { code: "too_large" };
    else answer = response.status === 204 ? null : await response.json();
  } catch {
    // What is not JSON came from a proxy that could not reach the server.
    signal?.throwIfAborted();
    throw new ApiError("offline");
  }
  if (!response.ok) throw new ApiError(answer.cause ?? answer.code ?? "offline", answer.detail, answer);
  return answer;
}
