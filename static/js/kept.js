/** What outlasts a visit. A browser that is set to keep nothing throws at the very mention. */
export function kept() {
  try {
    return localStorage;
  } catch {}
}
