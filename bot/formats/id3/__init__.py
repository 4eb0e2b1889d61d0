"""ID3's tables coming in, and its trees and reports going out."""
