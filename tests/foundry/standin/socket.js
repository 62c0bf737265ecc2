/** The line to the world, which `server.py` holds. */

const waiting = new Map();
const arrivals = new EventTarget();
let socket;
let lastRequest = 0;
let revision = -1;

/** Resolves to the world as it stands. Later changes are held back until `follow` is called. */
export async function connect({ port, user }) {
  socket = new WebSocket(`ws://${location.hostname}:${port}/socket?user=${user}`);
  const frames = [];
  await new Promise((resolve) => {
    socket.onmessage = (frame) => resolve(frames.push(frame));
  });
  const world = JSON.parse(frames.shift().data);
  const follow = (apply) => {
    revision = world.revision;
    socket.onmessage = ({ data }) => receive(JSON.parse(data), apply);
    frames.forEach(socket.onmessage);
  };
  return { world, follow };
}

function receive({ request, refusal, change }, apply) {
  if (change) {
    revision += 1;
    apply(change);
    arrivals.dispatchEvent(new Event("change"));
  }
  const writer = waiting.get(request);
  waiting.delete(request);
  if (refusal) writer.reject(new Error(refusal));
  else writer?.resolve();
}

/** Resolves once the change has come back from the world, and its hooks have fired here. */
export function write(action, uuid, data = {}, options = {}) {
  const request = ++lastRequest;
  socket.send(JSON.stringify({ request, action, uuid, data, options }));
  return new Promise((resolve, reject) => waiting.set(request, { resolve, reject }));
}

export async function reach(wanted) {
  while (revision < wanted) {
    await new Promise((resolve) => arrivals.addEventListener("change", resolve, { once: true }));
  }
}
