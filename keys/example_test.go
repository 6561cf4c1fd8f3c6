package keys_test

import (
	"fmt"
	"os"

	"glassbridge/keys"
)

func ExampleLoadHost() {
	dir, err := os.MkdirTemp("", "keys")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(dir)

	signers, err := keys.LoadHost(dir)
	if err != nil {
		panic(err)
	}
	for _, signer := range signers {
		fmt.Println(signer.PublicKey().Type(), keys.Fingerprint(signer.PublicKey())[:7])
	}
	// Output:
	// ssh-ed25519 SHA256:
	// ssh-rsa SHA256:
}
