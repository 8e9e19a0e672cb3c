// Calls to the arena's API.

export class ApiError extends Error {
  /**
   * @param {number} status 0 if there was no answer
   * @param {string} detail
   */
  constructor(status, detail) {
    super(detail);
    this.status = status;
  }
}

/**
 * Like `fetch`, but anything other than success is an `ApiError` with a sentence for the user.
 * @param {string} url
 * @param {RequestInit} [options]
 * @returns {Promise<Response>}
 */
export async function request(url, options) {
  const response = await fetch(url, options).catch(() => {
    throw new ApiError(0, "the server did not answer; check the connection and try again");
  });
  if (!response.ok) {
    const problem = await response.json().catch(() => ({}));
    throw new ApiError(response.status, problem.detail ?? `the server answered with status ${response.status}`);
  }
  return response;
}

/**
 * @param {"GET" | "POST" | "PUT" | "PATCH" | "DELETE"} method
 * @param {string} path below /api/v1
 * @param {object} [body] a file is sent as it is, and anything else as JSON
 * @returns {Promise<any>}
 */
export async function api(method, path, body) {
  const response = await request(`/api/v1${path}`, { method, body: body instanceof Blob ? body : JSON.stringify(body) });
  return response.status === 204 ? null : response.json();
}

/**
 * A teacher's own browser may be on `localhost`, which is of no use to anyone else.
 * @param {string} path
 * @returns {Promise<string>}
 */
export async function linkForOthers(path) {
  return ((await api("GET", "/arena")).lan_address ?? location.origin) + path;
}

/**
 * Queues a match and goes to its page.
 * @param {{game: string, bots: (string | number)[], seed?: string}} match
 */
export async function startMatch(match) {
  const { id } = await api("POST", "/matches", match);
  location.assign(`/matches/${id}`);
}
