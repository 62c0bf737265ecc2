/** The chat log, its input and the list of players. */

import { Hooks } from "./hooks.js";
import { provide } from "./strict.js";

const log = document.querySelector("#chat-log");
const input = document.querySelector("#chat-message");

/** How long a new message takes to draw, as its templates are rendered. */
export const drawing = { milliseconds: 20 };

const element = (tag, properties) => Object.assign(document.createElement(tag), properties);

export function showSidebar() {
  provide("ui.chat.scrollBottom", () => log.lastElementChild?.scrollIntoView());
  provide("ui.chat.updateMessage", async (message) => showMessage(message));
  game.messages.forEach(showMessage);
  showPlayers();

  const forget = (message) => entryOf(message)?.remove();
  input.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.shiftKey) return;
    event.preventDefault();
    submit(input.value);
    input.value = "";
  });
  Hooks.on("createChatMessage", (message) => setTimeout(post, drawing.milliseconds, message));
  Hooks.on("updateChatMessage", (message) => (message.visible ? showMessage : forget)(message));
  Hooks.on("deleteChatMessage", forget);
  Hooks.on("userConnected", showPlayers);
}

function submit(text) {
  const data = { user: game.user.id, speaker: ChatMessage.getSpeaker() };
  if (!Hooks.call("chatMessage", ui.chat, text, data)) return;
  const roll = /^\/r(?:oll)? ([^#]+)(?:#(.*))?$/.exec(text);
  if (roll) new Roll(roll[1].trim()).toMessage({ speaker: data.speaker, flavor: roll[2]?.trim() });
  else if (text.startsWith("/")) ui.notifications.error(`${text} is not a valid chat command.`);
  else ChatMessage.create({ speaker: data.speaker, content: text });
}

function entryOf(message) {
  return log.querySelector(`li[data-message-id="${message.id}"]`);
}

/** Like Foundry's, it doesn't look whether an update or a deletion has come meanwhile. */
function post(message) {
  if (!message.visible) return;
  if (entryOf(message) || !game.messages.has(message.id)) {
    console.error(`Message ${message.id} was changed before it was drawn, and is drawn again`);
  }
  log.appendChild(drawn(message)).scrollIntoView();
}

function showMessage(message) {
  if (!message.visible) return;
  const [shown, entry] = [entryOf(message), drawn(message)];
  if (shown) shown.replaceWith(entry);
  else log.appendChild(entry).scrollIntoView();
}

function drawn(message) {
  const [flavor, content] = message.isContentVisible
    ? [message.flavor, message.content]
    : ["", "???"];
  const header = element("header", { className: "message-header", textContent: message.alias });
  header.append(element("div", { className: "flavor-text", innerHTML: flavor }));
  const entry = element("li", { className: "chat-message message" });
  entry.append(header, element("div", { className: "message-content", innerHTML: content }));
  entry.dataset.messageId = message.id;
  entry.classList.toggle("whisper", message.whisper.length > 0);

  // The hook gets the element before it is in the page.
  const context = { message: message.toObject() };
  if (game.release.generation >= 13)
    Hooks.callAll("renderChatMessageHTML", message, entry, context);
  else Hooks.callAll("renderChatMessage", message, [entry], context);
  return entry;
}

function showPlayers() {
  const present = game.users.filter((user) => user.active);
  const entries = present.map((user) => element("li", { textContent: user.name }));
  document.querySelector("#players > ol").replaceChildren(...entries);
}
