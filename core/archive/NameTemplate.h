#pragma once

#include "core/domain/IssuerFacts.h"
#include "core/domain/Result.h"

namespace pulldesk {

/// What a document can be named from. Any field may be empty, and all are outside text.
struct NameFields
{
    QString number;
    QString title;
    QString project;
    QString type;
    QString fileName; ///< As the vendor calls the file, with its extension.
    IssuerFacts facts;
};

/// How files are named: text with {number}, {title}, {project}, {type}, {name} (the vendor's file name without its
/// extension) and the issuer's facts under their JSON names, such as {revision_label}. The vendor's extension is
/// always added.
class NameTemplate
{
public:
    /// "{number} - {title}".
    NameTemplate();

    static Result<NameTemplate> parse(const QString& text);
    const QString& toString() const { return m_text; }
    /// Whether names bear the revision's label or date.
    bool showsEdition() const;

    /// An empty field takes its separator with it, and the vendor's name stands in for a missing title, so that a
    /// name is never empty and never says the same thing twice. The result is not yet safe for a file system.
    QString fileName(const NameFields& fields) const;

    friend bool operator==(const NameTemplate&, const NameTemplate&) = default;

private:
    QString m_text;
};

} // namespace pulldesk
