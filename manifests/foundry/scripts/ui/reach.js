// Why a page may be unable to reach the bridge. A browser never says, so each cause is listed.

const LOOPBACK = /^(localhost|.+\.localhost|127(\.\d+){3}|\[::1\])$/;
const HOME_NETWORK = /^((10\.\d+|192\.168|172\.(1[6-9]|2\d|3[01]))(\.\d+){2}|.+\.local)$/;

/**
 * @param {URL} page Foundry's address.
 * @param {URL} bridge
 * @param {string} userAgent
 * @returns {string[]} Keys under `Check.Reach`, the likeliest cause first.
 */
export function obstacles(page, bridge, userAgent) {
  const isSecure = page.protocol === "https:";
  const isMixed = isSecure && bridge.protocol === "http:";
  const isChrome = userAgent.includes("Chrome/");
  const isSafari = userAgent.includes("Safari/") && !isChrome;
  const isLoopback = LOOPBACK.test(bridge.hostname);

  if (isMixed && !isLoopback) return ["NeedsWss"];
  if (isMixed && isSafari) return ["Safari"];
  const causes = [isLoopback ? "NotRunning" : "NotListening"];
  if (!isLocal(bridge) || isLocal(page)) return causes;
  if (isChrome) causes.push(isSecure ? "LocalNetworkAccess" : "InsecurePage");
  if (userAgent.includes("Firefox/")) causes.push("FirefoxAccess");
  return causes;
}

/** @param {URL} address */
function isLocal({ hostname }) {
  return LOOPBACK.test(hostname) || HOME_NETWORK.test(hostname);
}
