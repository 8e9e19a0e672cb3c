// One form for newcomers and for those who come back.

import { ApiError, api } from "./api.js";

/**
 * Signs up, or logs in if the name is already an account's.
 * @param {FormData} fields
 */
export async function enter(fields) {
  const login = { name: fields.get("user"), password: fields.get("password") };
  try {
    await api("POST", "/users", login);
  } catch (error) {
    // The name is taken, or the arena takes no new accounts.
    if (!(error instanceof ApiError && [403, 409].includes(error.status))) throw error;
    await api("POST", "/session", login).catch((/** @type {ApiError} */ refusal) => {
      throw refusal.status === 401 ? new Error(`${error.message}, and that is not ${error.status === 409 ? "its" : "an account's"} password`) : refusal;
    });
  }
}
