// Package bench times whole processes beside the manual method. It prints figures, and asserts no time. See docs/figures.md.
package bench
