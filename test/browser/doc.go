// Package browser holds the tests that drive the page in real Chromium, against the real binary.
//
// They need Chromium on PATH or in MILL_TEST_CHROMIUM, and `npm ci` for axe-core. Without those
// they skip, or fail if MILL_TEST_NO_SKIP=1.
package browser
