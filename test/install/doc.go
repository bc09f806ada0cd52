// Package install tests sparkaudit as it is installed, outside its checkout.
package install
