/** What tests do at a seat. It is the global `standin`, which Foundry doesn't have. */

import { notifications } from "./globals.js";
import { loadedFaces } from "./roll.js";
import { drawing } from "./sidebar.js";
import { reach, write } from "./socket.js";
import { strict } from "./strict.js";
import { getProperty } from "./utils.js";

let landDice = () => {};

export const controls = {
  reach,
  notifications: () => notifications,
  post: async (data) => (await ChatMessage.create(data, { keepId: true }))?.id,
  target: (...targets) => write("update", game.user.uuid, { targets }),
  read: (uuid, path) => getProperty(fromUuidSync(uuid), path),
  statuses: (uuid) => [...fromUuidSync(uuid).statuses],
  loadDice: (...faces) => loadedFaces.push(...faces),
  drawSlowly: (milliseconds) => Object.assign(drawing, { milliseconds }),
  landDice: () => landDice(true),

  async update(uuid, changes) {
    await fromUuidSync(uuid).update(changes);
  },

  press: (button) => game.combat[button](),

  select(...uuids) {
    canvas.tokens.controlled = uuids.map((uuid) => fromUuidSync(uuid).object);
  },

  holdDice() {
    const landed = new Promise((resolve) => {
      landDice = resolve;
    });
    game.dice3d = strict("game.dice3d", { waitFor3DAnimationByMessageID: () => landed });
  },
};
