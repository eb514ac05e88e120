// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_LEAN_TRACE_H
#define MCC_LEAN_TRACE_H

#include "ns3/trace-source-accessor.h"
#include "ns3/traced-callback.h"

#include <functional>
#include <memory>

namespace ns3::mcc
{

/**
 * A TracedCallback that holds its first lambda itself, where ns-3 would take two more allocations
 * and as many cache misses. It turns into a real one as soon as more is asked of it.
 */
template <typename... Arguments>
class LeanTrace
{
  public:
    using Listener = std::function<void(Arguments...)>;

    void operator()(Arguments... arguments) const
    {
        if (m_all)
        {
            (*m_all)(arguments...);
        }
        else if (m_only)
        {
            m_only(arguments...);
        }
    }

    void Add(Listener listener)
    {
        if (m_all || m_only)
        {
            Expand().ConnectWithoutContext(Callback<void, Arguments...>(listener));
        }
        else
        {
            m_only = std::move(listener);
        }
    }

    operator TracedCallback<Arguments...>&() const // NOLINT(google-explicit-constructor)
    {
        return Expand();
    }

    void ConnectWithoutContext(const CallbackBase& callback)
    {
        Expand().ConnectWithoutContext(callback);
    }

    void Connect(const CallbackBase& callback, const std::string& path)
    {
        Expand().Connect(callback, path);
    }

    void DisconnectWithoutContext(const CallbackBase& callback)
    {
        Expand().DisconnectWithoutContext(callback);
    }

    void Disconnect(const CallbackBase& callback, const std::string& path)
    {
        Expand().Disconnect(callback, path);
    }

    bool IsEmpty() const
    {
        return m_all ? m_all->IsEmpty() : !m_only;
    }

  private:
    TracedCallback<Arguments...>& Expand() const
    {
        if (!m_all)
        {
            m_all = std::make_unique<TracedCallback<Arguments...>>();
            if (m_only)
            {
                // By reference, since it may be running right now.
                m_all->ConnectWithoutContext(Callback<void, Arguments...>(std::ref(m_only)));
            }
        }
        return *m_all;
    }

    Listener m_only;
    mutable std::unique_ptr<TracedCallback<Arguments...>> m_all;
};

/** Lets Listen() find a LeanTrace by its name. */
template <typename... Arguments>
class LeanTraceAccessor : public TraceSourceAccessor
{
  public:
    using Finder = std::function<LeanTrace<Arguments...>&(ObjectBase*)>;

    explicit LeanTraceAccessor(Finder finder)
        : find(std::move(finder))
    {
    }

    bool ConnectWithoutContext(ObjectBase* owner, const CallbackBase& callback) const override
    {
        find(owner).ConnectWithoutContext(callback);
        return true;
    }

    bool Connect(ObjectBase* owner, std::string path, const CallbackBase& callback) const override
    {
        find(owner).Connect(callback, path);
        return true;
    }

    bool DisconnectWithoutContext(ObjectBase* owner, const CallbackBase& callback) const override
    {
        find(owner).DisconnectWithoutContext(callback);
        return true;
    }

    bool Disconnect(ObjectBase* owner,
                    std::string path,
                    const CallbackBase& callback) const override
    {
        find(owner).Disconnect(callback, path);
        return true;
    }

    Finder find;
};

template <typename Owner, typename... Arguments>
Ptr<const TraceSourceAccessor>
MakeLeanTraceAccessor(LeanTrace<Arguments...> Owner::* trace)
{
    return Create<LeanTraceAccessor<Arguments...>>(
        [trace](ObjectBase* owner) -> auto& { return dynamic_cast<Owner&>(*owner).*trace; });
}

} // namespace ns3::mcc

#endif // MCC_LEAN_TRACE_H
