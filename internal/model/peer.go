package model

// Peer describes another engine's tree.
type Peer struct{}

// PeerReport is what another engine knows of one SQL name.
type PeerReport struct{}
