/// The clients for S3, NATS and HTTP take rustls's cryptography from the process.
pub fn install() {
    // An error means that it is installed already.
    #[expect(deprecated, reason = "ring has no post-quantum key exchange, but needs no more than cc to build")]
    let _ = rustls::crypto::ring::default_provider().install_default();
}
