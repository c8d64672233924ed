name: sitegen-nightly
