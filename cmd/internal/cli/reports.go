package cli

import (
	"regexp"

	"github.com/houserule-dev/houserule/lang/disk"
)

// Each report replaces only an earlier one of its kind, known by how every release has begun it. A page or a
// picture that the GM made is not one.

func writeHandout(path string, data []byte) error {
	earlier := regexp.MustCompile(`\A<!DOCTYPE html>\s*<html lang="en">\s*<head>\s*(<meta [^>]*>\s*)*<meta http-equiv="Content-Security-Policy" content="default-src 'none';`)
	return disk.WriteReport(path, data, "a handout", earlier)
}

func writeChart(path string, data []byte) error {
	earlier := regexp.MustCompile(`\A<svg xmlns="http://www.w3.org/2000/svg" [^>]* role="img" font-family="sans-serif" `)
	return disk.WriteReport(path, data, "a chart of odds", earlier)
}

func writeJUnitFile(path string, data []byte) error {
	earlier := regexp.MustCompile(`\A(<\?xml [^>]*>)?\s*<testsuites?[\s>]`)
	return disk.WriteReport(path, data, "a JUnit report", earlier)
}
