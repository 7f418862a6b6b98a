// The oldest browsers that every page must work in, under MDN's names. Firefox is an ESR.
export const OLDEST_BROWSERS = { safari: 16, safari_ios: 16, firefox: 128, chrome: 110 };
