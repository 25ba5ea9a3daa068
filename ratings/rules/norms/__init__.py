"""GM, IM, WGM and WIM norms, under the Title Regulations (B.01) from 2024-01-01."""
