// Package keys handles SSH keys: the server's own, the fingerprints that
// identify players, and the authorized_keys file that names administrators.
package keys

import (
	"crypto"
	"crypto/ed25519"
	"crypto/rand"
	"crypto/rsa"
	"encoding/pem"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"golang.org/x/crypto/ssh"

	"glassbridge/internal/files"
)

// rsaBits is the smallest size that audits still accept.
const rsaBits = 3072

var hostKeys = []struct {
	file       string
	keyType    string
	algorithms []string
	generate   func() (crypto.Signer, error)
}{
	{"ssh_host_ed25519_key", ssh.KeyAlgoED25519, []string{ssh.KeyAlgoED25519}, func() (crypto.Signer, error) {
		_, key, err := ed25519.GenerateKey(nil)
		return key, err
	}},
	{"ssh_host_rsa_key", ssh.KeyAlgoRSA, []string{ssh.KeyAlgoRSASHA512, ssh.KeyAlgoRSASHA256}, func() (crypto.Signer, error) {
		return rsa.GenerateKey(rand.Reader, rsaBits)
	}},
}

// LoadHost returns the Ed25519 and the RSA host key in dir, and creates those that
// are missing. The RSA key, which is for older clients, signs with SHA-2 only.
// A file that exists is never replaced: if it is damaged, the error names it.
func LoadHost(dir string) ([]ssh.Signer, error) {
	if err := files.MakeDirectory(dir); err != nil {
		return nil, fmt.Errorf("host keys: %w", err)
	}
	var signers []ssh.Signer
	for _, kind := range hostKeys {
		path := filepath.Join(dir, kind.file)
		signer, err := readSigner(path, kind.keyType, kind.algorithms)
		if errors.Is(err, fs.ErrNotExist) {
			err = create(path, kind.generate)
			if err == nil {
				signer, err = readSigner(path, kind.keyType, kind.algorithms)
			}
		}
		if err != nil {
			return nil, fmt.Errorf("host key %s: %w", path, err)
		}
		signers = append(signers, signer)
	}
	return signers, nil
}

func readSigner(path, keyType string, algorithms []string) (ssh.Signer, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	signer, err := ssh.ParsePrivateKey([]byte(decodeText(data)))
	if err != nil {
		return nil, fmt.Errorf("damaged (%w); restore it from a backup, or delete it to get a new one", err)
	}
	withAlgorithms, ok := signer.(ssh.AlgorithmSigner)
	if found := signer.PublicKey().Type(); !ok || found != keyType {
		return nil, fmt.Errorf("contains an %s key, not %s", found, keyType)
	}
	// Parsing does not notice every flipped bit, but a signature does.
	signature, err := withAlgorithms.SignWithAlgorithm(rand.Reader, data, algorithms[0])
	if err != nil || signer.PublicKey().Verify(data, signature) != nil {
		return nil, errors.New("damaged (its private and public parts do not match); restore it from a backup, or delete it to get a new one")
	}
	return ssh.NewSignerWithAlgorithms(withAlgorithms, algorithms)
}

// create writes a new key atomically.
func create(path string, generate func() (crypto.Signer, error)) error {
	if _, err := os.Lstat(path); err == nil {
		return errors.New("is a link to a file that does not exist")
	}
	key, err := generate()
	if err != nil {
		return err
	}
	block, err := ssh.MarshalPrivateKey(key, "glassbridge")
	if err != nil {
		return err
	}
	return files.WriteFile(path, func(file *os.File) error { return pem.Encode(file, block) })
}

// Fingerprint returns the SHA256 fingerprint that identifies a key's owner. A
// certificate counts as the key in it, so renewing one keeps the identity.
func Fingerprint(key ssh.PublicKey) string {
	if certificate, ok := key.(*ssh.Certificate); ok {
		key = certificate.Key
	}
	return ssh.FingerprintSHA256(key)
}
