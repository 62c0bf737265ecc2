/** A name that pf1 11 keeps with a warning, and 12 removes. Here, reading it fails the test. */
export function shim(holder, key, value) {
  const get = () => {
    console.error(`${key} is deprecated in pf1 11, and gone in 12`);
    return value;
  };
  Object.defineProperty(holder, key, { get });
}
