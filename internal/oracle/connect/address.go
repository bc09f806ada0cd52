package connect

import (
	"cmp"
	"errors"
	"fmt"
	"net"
	"net/url"
	"slices"
	"strings"
)

const defaultPort = "15002"

// Address is a Spark Connect URL. Printing it shows no secret.
type Address struct {
	host, port string
	parameters []string
	// secrets are the values of the token and the headers, as written and decoded.
	secrets []string
}

// Parse reads sc://HOST[:PORT][/;KEY=VALUE...]. Its errors never repeat a part of the text.
func Parse(text string) (Address, error) {
	endpoint, parameters, _ := strings.Cut(strings.TrimSpace(text), ";")
	parsed, err := url.Parse(strings.TrimSuffix(endpoint, "/"))
	if err != nil || parsed.Hostname() == "" || parsed.User != nil || parsed.Path+parsed.RawQuery+parsed.Fragment != "" {
		return Address{}, errors.New("a Spark Connect URL has the form sc://HOST:PORT/;KEY=VALUE;KEY=VALUE")
	}
	a := Address{host: parsed.Hostname(), port: cmp.Or(parsed.Port(), defaultPort)}
	encrypted, headers := false, false
	for parameter := range strings.FieldsFuncSeq(parameters, func(r rune) bool { return r == ';' }) {
		key, written, paired := strings.Cut(parameter, "=")
		value, err := url.PathUnescape(written)
		if !paired || key == "" || err != nil {
			return Address{}, errors.New("each parameter of a Spark Connect URL is KEY=VALUE, with % written as %25")
		}
		if key == "session_id" {
			return Address{}, errors.New("each mode needs a session of its own, so remove session_id from the Spark Connect URL")
		}
		// The client splits at every equals sign, which a token in base64 may end with.
		a.parameters = append(a.parameters, key+"="+strings.ReplaceAll(url.QueryEscape(value), "+", "%20"))
		if key == "use_ssl" {
			encrypted = strings.EqualFold(value, "true")
		}
		if !slices.Contains(known().PublicParameters, key) && value != "" {
			a.secrets, headers = append(a.secrets, written, value), headers || key != "token"
		}
	}
	// With a token, the client encrypts whatever use_ssl says.
	token := slices.ContainsFunc(a.parameters, func(parameter string) bool { return strings.HasPrefix(parameter, "token=") })
	if headers && !encrypted && !token && !a.Local() {
		return Address{}, fmt.Errorf("the URL's headers would reach %s in the clear; add ;use_ssl=true", a)
	}
	return a, nil
}

func (a Address) String() string { return "sc://" + net.JoinHostPort(a.host, a.port) }

// Local reports whether the server is on this machine.
func (a Address) Local() bool {
	return strings.EqualFold(a.host, "localhost") || net.ParseIP(a.host).IsLoopback()
}

// url is for the worker's input alone.
func (a Address) url() string {
	return strings.Join(append([]string{a.String() + "/"}, a.parameters...), ";")
}

// shortestSecret keeps a header such as "x=1" from blotting out every digit of a message.
const shortestSecret = 4

// hide takes the secrets out of what a server or its client said.
func (a Address) hide(text string) string {
	for _, secret := range a.secrets {
		if len(secret) >= shortestSecret {
			text = strings.ReplaceAll(text, secret, "...")
		}
	}
	return text
}
