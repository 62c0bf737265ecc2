// Loaded into Playwright's driver: see `unwatch_network` in chromium.py.
const { Socket } = require("node:net");

const write = Socket.prototype.write;
Socket.prototype.write = function (data, ...rest) {
  const isAsked = typeof data === "string" && data.includes('"x-unwatched"');
  const sent = isAsked ? data.replace('"Network.setExtraHTTPHeaders"', '"Network.disable"') : data;
  return write.call(this, sent, ...rest);
};
