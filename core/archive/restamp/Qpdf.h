#pragma once

// Include this in place of libqpdf's own headers. Debian 12's JSON.hh is not valid C++20 to Clang, which lints and
// fuzzes this code, and the other headers need only the name of its class.

#include <qpdf/DLL.h>

#if defined(__clang__) && QPDF_MAJOR_VERSION == 11 && QPDF_MINOR_VERSION == 3
#define JSON_HH
class JSON;
#endif

#include <qpdf/BufferInputSource.hh>
#include <qpdf/QPDF.hh>
#include <qpdf/QPDFTokenizer.hh>
#include <qpdf/QPDFWriter.hh>
