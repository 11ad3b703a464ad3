#include "core/archive/restamp/PdfContent.h"

#include "core/archive/restamp/PdfEncoding.h"
#include "core/archive/restamp/PdfFile.h"
#include "core/archive/restamp/XmlMetadata.h"

namespace pulldesk::restamp {
namespace {

using Members = std::map<std::string, QPDFObjectHandle>;

/// One of the two files, and how its objects have been paired with the other's.
struct PdfSide
{
    PdfFile file;
    std::map<int, int> partners; ///< 0 for a partner that has no number, being written in place.

    /// Without those that are null, which is the same as absent.
    Members membersOf(QPDFObjectHandle dictionary) const
    {
        require(dictionary.isDictionary());
        Members members;
        for (auto& [key, value] : dictionary.getDictAsMap()) {
            file.requirePresent(value);
            if (!value.isNull())
                members.emplace(key, value);
        }
        const bool isSignature = members.contains("/ByteRange");
        require(!isSignature);
        return members;
    }
};

QPDFObjectHandle takeMember(Members& members, const std::string& key)
{
    const auto node = members.extract(key);
    return node ? node.mapped() : QPDFObjectHandle::newNull();
}

void dropMembers(Members& members, std::initializer_list<const char*> keys)
{
    for (const char* key : keys)
        members.erase(key);
}

void dropEncoding(Members& members)
{
    dropMembers(members, {"/Filter", "/DecodeParms", "/DL"});
}

/// What counts of a file's outermost dictionaries. The stamps are left out only on this way to them: an object that
/// a page also refers to is compared in full from there.
struct PdfRoots
{
    Members trailer;
    Members info;
    Members catalog;
    QPDFObjectHandle xmp = QPDFObjectHandle::newNull();

    explicit PdfRoots(PdfSide& side)
        : trailer(side.membersOf(side.file.trailer()))
        , catalog(side.membersOf(takeMember(trailer, "/Root")))
    {
        dropMembers(trailer, {"/ID", "/DocChecksum", "/Size", "/Prev", "/XRefStm", "/Type", "/W", "/Index", "/Length"});
        dropEncoding(trailer);
        if (QPDFObjectHandle dictionary = takeMember(trailer, "/Info"); !dictionary.isNull())
            info = side.membersOf(dictionary);
        dropMembers(info, {"/CreationDate", "/ModDate", "/Producer", "/Creator"});
        xmp = takeMember(catalog, "/Metadata");
    }
};

/// Walks two object graphs side by side, without recursion.
class PdfComparison
{
public:
    PdfComparison(QByteArrayView stored, QByteArrayView received, Budget& budget)
        : m_left{PdfFile(stored, budget)}
        , m_right{PdfFile(received, budget)}
        , m_budget(budget)
    {
    }

    bool run()
    {
        const PdfRoots left(m_left);
        const PdfRoots right(m_right);
        if (!enqueue(left.trailer, right.trailer) || !enqueue(left.info, right.info)
            || !enqueue(left.catalog, right.catalog) || !compareXmp(left.xmp, right.xmp))
            return false;
        while (!m_pending.empty()) {
            const auto [first, second] = m_pending.back();
            m_pending.pop_back();
            if (!compare(first, second))
                return false;
            m_left.file.requireUndamaged();
            m_right.file.requireUndamaged();
            m_budget.checkTime();
        }
        return true;
    }

private:
    bool compare(QPDFObjectHandle left, QPDFObjectHandle right)
    {
        m_left.file.requirePresent(left);
        m_right.file.requirePresent(right);
        if (left.getTypeCode() != right.getTypeCode())
            return false;
        if (left.isString())
            return left.getStringValue() == right.getStringValue();
        if (left.isScalar())
            return left.unparseResolved() == right.unparseResolved();

        // Objects pair one to one. Two layers or pages may read alike, and it still matters which of them is meant.
        const int leftId = left.getObjectID();
        const int rightId = right.getObjectID();
        if (const auto known = m_left.partners.find(leftId); known != m_left.partners.end())
            return rightId != 0 && known->second == rightId;
        if (m_right.partners.contains(rightId))
            return false;
        if (leftId != 0)
            m_left.partners[leftId] = rightId;
        if (rightId != 0)
            m_right.partners[rightId] = leftId;

        if (left.isArray())
            return enqueue(left.getArrayAsVector(), right.getArrayAsVector());
        if (left.isStream())
            return compareStreams(left, right, limits::pieceBytes, std::equal_to<>());
        return enqueue(m_left.membersOf(left), m_right.membersOf(right));
    }

    bool compareXmp(QPDFObjectHandle left, QPDFObjectHandle right)
    {
        if (left.isStream() && right.isStream())
            return compareStreams(left, right, limits::metadataBytes, haveSameXmp);
        return left.isNull() && right.isNull();
    }

    template<typename AreSame>
    bool compareStreams(QPDFObjectHandle left, QPDFObjectHandle right, qint64 mostBytes, AreSame areSame)
    {
        Members leftMembers = m_left.membersOf(left.getDict());
        Members rightMembers = m_right.membersOf(right.getDict());
        leftMembers.erase("/Length");
        rightMembers.erase("/Length");
        const QByteArrayView leftData = m_left.file.packedData(left);
        const QByteArrayView rightData = m_right.file.packedData(right);
        const auto leftEncoding = PdfEncoding::of(left.getDict());
        const auto rightEncoding = PdfEncoding::of(right.getDict());
        if (!leftEncoding || !rightEncoding)
            return leftData == rightData && enqueue(leftMembers, rightMembers);

        dropEncoding(leftMembers);
        dropEncoding(rightMembers);
        if (!enqueue(leftMembers, rightMembers))
            return false;
        return (leftEncoding == rightEncoding && leftData == rightData)
               || areSame(leftEncoding->decode(leftData, mostBytes, m_budget),
                          rightEncoding->decode(rightData, mostBytes, m_budget));
    }

    /// False if the keys differ.
    bool enqueue(const Members& left, const Members& right)
    {
        for (const auto& [key, value] : left) {
            const auto partner = right.find(key);
            if (partner == right.end())
                return false;
            m_pending.emplace_back(value, partner->second);
        }
        return left.size() == right.size();
    }

    /// False if the lengths differ.
    bool enqueue(const std::vector<QPDFObjectHandle>& left, const std::vector<QPDFObjectHandle>& right)
    {
        if (left.size() != right.size())
            return false;
        for (std::size_t i = 0; i < left.size(); ++i)
            m_pending.emplace_back(left[i], right[i]);
        return true;
    }

    PdfSide m_left;
    PdfSide m_right;
    Budget& m_budget;
    std::vector<std::pair<QPDFObjectHandle, QPDFObjectHandle>> m_pending;
};

} // namespace

bool haveSamePdfContent(QByteArrayView stored, QByteArrayView received, Budget& budget)
{
    return PdfComparison(stored, received, budget).run();
}

} // namespace pulldesk::restamp
