package report

import (
	"context"
	"encoding/json"
	"fmt"
	"html"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// inspector reports what each frame became in the browser.
const inspector = `<script>
onload = () => {
  const found = {};
  for (const frame of document.querySelectorAll("iframe")) {
    const d = frame.contentDocument;
    found[frame.name] = {
      Text: d.body.textContent,
      Overflow: d.documentElement.scrollWidth - d.documentElement.clientWidth,
      Active: d.querySelectorAll("script, img, link, iframe, [src], [onerror]").length,
      DeadLinks: [...d.links].filter(a => !d.getElementById(a.getAttribute("href").slice(1))).length,
      Plots: [...d.querySelectorAll("svg")].filter(s => s.querySelector("circle, path")).length,
    };
  }
  document.body.textContent = "FOUND" + JSON.stringify(found) + "FOUND";
};
</script>`

func TestPagesInABrowser(t *testing.T) {
	chromium, err := exec.LookPath("chromium")
	if err != nil && os.Getenv("CI") == "true" {
		t.Fatal(err)
	} else if err != nil {
		t.Skip(err)
	}
	harness := `<!DOCTYPE html><meta charset="utf-8"><body>`
	plots := map[string]int{}
	for name, sample := range samples {
		for _, hostile := range []bool{false, true} {
			r, name := sample(), name
			if hostile {
				r, name = poisoned(r, false), name+" poisoned"
			}
			plots[name] = len(drawPlots(r))
			harness += fmt.Sprintf(`<iframe name=%q width="360" srcdoc="%s"></iframe>`, name, html.EscapeString(draw(t, formats["html"], r)))
		}
	}
	var found map[string]struct {
		Text                               string
		Overflow, Active, DeadLinks, Plots int
	}
	dom := dumpDOM(t, chromium, harness+inspector)
	_, report, _ := strings.Cut(dom, "FOUND")
	report, _, _ = strings.Cut(report, "FOUND")
	if err := json.Unmarshal([]byte(html.UnescapeString(report)), &found); err != nil {
		t.Fatalf("%v in %.500s", err, dom)
	}
	for name, want := range plots {
		page := found[name]
		phrase := "AMD EPYC"
		if strings.HasSuffix(name, "poisoned") {
			phrase = "</script></pre><img src=x onerror=alert(1)>"
		}
		if !strings.Contains(page.Text, phrase) {
			t.Errorf("%s lacks its text: %.200s", name, page.Text)
		}
		if page.Text = ""; page.Overflow > 0 || page.Active > 0 || page.DeadLinks > 0 || page.Plots != want {
			t.Errorf("%s: %+v, want only %d plots", name, page, want)
		}
	}
}

func dumpDOM(t *testing.T, chromium, page string) string {
	dir := t.TempDir()
	path := filepath.Join(dir, "page.html")
	if err := os.WriteFile(path, []byte(page), 0o644); err != nil {
		t.Fatal(err)
	}
	args := []string{"--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
		"--disable-component-update", "--disable-sync", "--user-data-dir=" + filepath.Join(dir, "profile"), "--dump-dom"}
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox")
	}
	ctx, cancel := context.WithTimeout(t.Context(), 3*time.Minute)
	defer cancel()
	out, err := exec.CommandContext(ctx, chromium, append(args, "file://"+path)...).Output()
	if err != nil {
		t.Fatal(err)
	}
	return string(out)
}
