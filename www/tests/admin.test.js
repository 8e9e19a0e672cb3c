// A teacher's first minutes, from a machine that reaches the arena by plain HTTP and not as localhost.

import assert from "node:assert/strict";
import { test } from "node:test";
import { asSeenOnLan, firstAdminLink, listen, visit } from "./harness.js";

const local = await listen("serve", "--data", "admin-data", "--workers", "0");
const arena = asSeenOnLan(local);
const click = (page, name) => page.getByRole("button", { name, exact: true }).click();

async function accept(page, name) {
  await page.getByLabel("Your name").fill(name);
  await page.getByLabel("Password").fill("long enough");
  await click(page, "Create the account");
  await page.getByRole("link", { name, exact: true }).waitFor();
}

test("the printed link makes an admin, who invites, announces, resets and deletes", async (t) => {
  const admin = await visit(t, asSeenOnLan(firstAdminLink(local)));
  assert.equal(await admin.evaluate("isSecureContext"), false);
  await accept(admin, "Teacher");
  await admin.getByLabel("Who can make an account").selectOption("invitation");
  await click(admin, "Save");
  await admin.getByText("Saved.").waitFor();
  const markup = "<b id=injected>Lunch</b> at noon";
  await admin.getByLabel("Shown at the top").fill(markup);
  await click(admin, "Announce");
  await admin.getByRole("button", { name: "Take down" }).waitFor();
  await click(admin, "Make a link");

  const guest = await visit(t, await admin.locator(".secret:visible output").textContent());
  await accept(guest, "<i>Guest</i>");
  await guest.getByText(markup).waitFor();
  await click(guest, "Dismiss");
  assert.equal(await guest.locator("#announced p, #injected").count(), 0);

  await admin.goto(`${arena}/admin/users?name=guest`);
  await click(admin, "Reset link");
  await guest.goto(await admin.locator(".secret:visible output").textContent());
  await guest.getByLabel("Password").fill("another one");
  await click(guest, "Set the password");
  await guest.waitForURL(`${arena}/`);

  admin.once("dialog", (dialog) => dialog.accept());
  await click(admin, "Delete");
  await admin.getByText("No account has that").waitFor();
  await guest.goto(`${arena}/account`);
  assert.equal(await guest.getByRole("button", { name: "Create an account" }).count(), 0);
  await admin.goto(`${arena}/admin/audit`);
  assert.match(await admin.locator(".rows li").first().textContent(), /Teacher user.delete user 2/);
});
